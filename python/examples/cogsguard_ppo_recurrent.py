"""Recurrent, convolutional PPO with a central critic, on CogsGuard's planes and plain moves. It has no teacher.

    python cogsguard_ppo_recurrent.py --out runs/recurrent
    python -m marchland eval cogsguard --policy runs/recurrent/policy.onnx --policy random

All agents share one network, and each has its own memory. The file stands alone, so copy it and change it.
"""

import argparse
import dataclasses
import logging
import math
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.tensorboard import SummaryWriter

import marchland


def option(default: Any, about: str, least: float = 0, most: float = math.inf) -> Any:
    return field(default=default, metadata={"about": about, "least": least, "most": most})


@dataclass
class Args:
    out: Path = field(default=Path("runs/cogsguard-recurrent"), metadata={"about": "a new folder for the results"})
    seed: int = option(0, "decides the first weights, the maps and every draw", most=1000)
    updates: int = option(1100, "how long to train", least=1)
    minutes: float = option(math.inf, "a time limit, which hurries the schedules if the updates would not fit")
    device: str = option("cuda" if torch.cuda.is_available() else "cpu", "where the network runs")
    threads: int = option(1, "torch's threads", least=1)
    workers: int = option(1, "engine processes", least=1)
    envs: int = option(64, "games played at once", least=1)
    steps: int = option(32, "ticks of each env in an update, and how far gradients go back in time", least=1)
    epochs: int = option(1, "passes over an update's samples", least=1)
    minibatches: int = option(8, "gradient steps in a pass", least=1)
    hidden: int = option(24, "the size of the memory and of the hidden layers, for each direction", least=1)
    learning_rate: float = option(0.003, "Adam's step size at first; it falls to 0")
    muon_rate: float = option(0.015, "the same for Muon, which trains the hidden layers")
    discount: float = option(0.985, "what a reward one tick later is worth", most=1)
    gae_lambda: float = option(0.9, "0 trusts the critic, and 1 only the rewards", most=1)
    clip: float = option(0.2, "how far a probability may move in an update before it earns no more")
    entropy: float = option(0.016, "the weight of the entropy bonus at first; it falls to 0")
    value_weight: float = option(0.5, "the weight of the critic's loss")
    gradient_norm: float = option(0.5, "longer gradients are cut to this length")
    curriculum: float = option(0.14, "the share of the run over which the whole game comes in", most=1)
    review: float = option(0.7, "the share of episodes that are still short after that", most=1)
    mining: float = option(1.0, "the weight of the pay for scarce elements")
    novelty: float = option(0.04, "the pay for an aligner that carries a heart to new ground")


# The first planes show the 11 x 11 cells around the agent. We skip the next five, which show what teammates carry.
# Each of the last planes is filled with one fact. `batch.shape.observation.parts[0].names` names them all.
PLANES, CELL_PLANES, FACTS, SIDE = 44, 16, 23, 11
OBSTACLES, EXTRACTORS = slice(0, 2), slice(8, 12)
# The first facts have no direction. The others are listed here for north, east, south and west.
OWN_FACTS, OFFSET, LAST_MOVE = 15, [17, 15, 18, 16], [19, 22, 20, 21]
# The network chooses noop, north, south, west or east. The other actions only signal to teammates.
MOVES, ACTIONS = 5, 12
STEP_SOUTH, STEP_EAST = np.array([0, -1, 1, 0, 0]), np.array([0, 0, 0, -1, 1])
NEVER = -1e9
# A row of `state()` has facts of the team, which end with the stock, and then these for each agent.
# Its 1 stands for 100 of an element, 64 cells, 10 hearts or 44 of cargo.
TEAM_FACTS, AGENT_FACTS, STOCK = 26, 11, slice(22, 26)
SOUTH, EAST, ALIGNER, SCRAMBLER, MINER, SCOUT, HEARTS, INFLUENCE, ENERGY, HP, CARGO = range(AGENT_FACTS)
# Evaluations use seeds from 0, which training must never meet.
FIRST_SEED = 2**31
REPORT_EVERY = 40


def linear(inputs: int, outputs: int, gain: float = math.sqrt(2)) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, gain)
    nn.init.zeros_(layer.bias)
    return layer


class Turning(nn.Module):
    """A linear layer with four groups of inputs and of outputs: for north, east, south and west.

    The groups share their weights, so turning the inputs by a quarter turns the outputs. It is a group convolution.
    """

    def __init__(self, inputs: int, outputs: int, gain: float = 1, parts: int = 1) -> None:
        super().__init__()
        self.inputs, self.parts = inputs, parts
        self.weight = nn.Parameter(nn.init.orthogonal_(torch.empty(parts * outputs, 4 * inputs), gain))
        self.bias = nn.Parameter(torch.zeros(parts * outputs))

    def whole(self) -> tuple[Tensor, Tensor]:
        """The weights and biases of the plain layer that does the same. Its outputs run by part, then by direction."""
        north = self.weight.unflatten(0, (self.parts, -1))
        weight = torch.cat([north.roll(turns * self.inputs, dims=2) for turns in range(4)], dim=1)
        return weight.flatten(0, 1), self.bias.view(self.parts, -1).repeat(1, 4).flatten()

    def forward(self, inputs: Tensor) -> Tensor:
        return functional.linear(inputs, *self.whole())


class Actor(nn.Module):
    """A convolution and a GRU that treat the four directions alike, so that what is learned of one serves for all.

    A **cue** says how much of one plane lies in one direction. A move's logit weighs its direction's cues, and the
    memory sets the weights. So "walk toward a chest" is a single weight, which rewards find quickly.
    """

    FILTERS, CUES = 4, 3 * CELL_PLANES + 2

    def __init__(self, hidden: int) -> None:
        super().__init__()
        south, east = torch.meshgrid(*[torch.arange(SIDE) - SIDE // 2] * 2, indexing="ij")
        distance = torch.hypot(south.float(), east.float()).clamp(min=1)
        northward = (-south / distance).clamp(min=0)
        self.kernels = nn.Parameter(torch.stack([northward * ((1 - distance) / reach).exp() for reach in (0.3, 2, 8)]))
        self.filters = nn.Parameter(torch.randn(self.FILTERS, 2, 3, 3) / 4)
        # Where each direction finds the three rows of its filters' 5 x 5 outputs that lie ahead of it.
        outputs = torch.arange(4 * self.FILTERS * 25).view(4, self.FILTERS, 5, 5)
        ahead = torch.stack([outputs[turns].rot90(turns, (1, 2))[:, :3] for turns in range(4)])
        self.register_buffer("ahead", ahead.flatten())
        self.encoder = Turning(ahead[0].numel() + self.CUES, hidden, gain=math.sqrt(2))
        self.own_encoder = linear(2 * (OWN_FACTS + 2), hidden, gain=1)
        self.input_gates, self.memory_gates = Turning(hidden, hidden, parts=3), Turning(hidden, hidden, parts=3)
        self.head = Turning(hidden, 2 + self.CUES, gain=0.01)
        self.memory_size = 4 * hidden

    def see(self, cells: Tensor, facts: Tensor) -> tuple[Tensor, Tensor]:
        """The GRU's input, and the cues by direction. Both arguments run from 0 to 255."""
        cells, facts = cells.float(), facts / 255
        kernels, filters = (
            torch.cat([north.rot90(-turns, (-2, -1)) for turns in range(4)]) / 255
            for north in (self.kernels, self.filters)
        )
        in_sight = functional.softsign(functional.linear(cells.flatten(2), kernels.flatten(1)))
        offset, last_move = facts[:, OFFSET], facts[:, LAST_MOVE]
        outward = offset.sqrt() - offset.sqrt().roll(2, dims=1)
        by_direction = in_sight.unflatten(2, (4, -1)).transpose(1, 2).flatten(2)
        cues = torch.cat([2 * by_direction, 2 * outward[..., None], last_move[..., None]], dim=2)
        # Over all the planes, this one layer would take longer than the rest of the network.
        shapes = functional.conv2d(cells[:, OBSTACLES], filters, stride=2).flatten(1).index_select(1, self.ahead).relu()
        seen = self.encoder(torch.cat([shapes.unflatten(1, (4, -1)), cues], dim=2).flatten(1))
        own = torch.cat([facts[:, :OWN_FACTS], offset.sum(1, keepdim=True), last_move.sum(1, keepdim=True)], dim=1)
        # The roots tell small amounts apart, such as no carbon from enough for gear.
        return (seen + self.own_encoder(torch.cat([own, 2 * own.sqrt()], dim=1)).repeat(1, 4)).relu(), cues

    def remember(self, seen: Tensor, memory: Tensor, is_first: Sequence[Tensor]) -> Tensor:
        """A GRU's memory after each tick, with a row for each tick and agent. It is zero when an episode begins."""
        weights, memories = self.memory_gates.whole(), []
        for gates, forgets in zip(self.input_gates(seen).unflatten(0, (len(is_first), -1)), is_first, strict=True):
            memory = memory.masked_fill(forgets[:, None], 0)
            (reset, keep, new), old = gates.chunk(3, dim=1), functional.linear(memory, *weights).chunk(3, dim=1)
            new = (new + (reset + old[0]).sigmoid() * old[2]).tanh()
            memory = new.lerp(memory, (keep + old[1]).sigmoid())
            memories.append(memory)
        return torch.cat(memories)

    def logits(self, features: Tensor, cues: Tensor) -> Tensor:
        waits, moves, weights = self.head(features).unflatten(1, (4, -1)).split([1, 1, self.CUES], dim=2)
        north, east, south, west = (moves[..., 0] + (weights * cues).sum(2)).unbind(1)
        return torch.stack([waits.mean((1, 2)), north, south, west, east], dim=1)

    def forward(self, planes: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        """One tick as `marchland eval` plays it: a logit for each of the game's actions, and the next memory."""
        seen, cues = self.see(*split(planes))
        memory = self.remember(seen, memory, [torch.zeros(1, dtype=torch.bool)])
        return functional.pad(self.logits(seen + memory, cues), (0, ACTIONS - MOVES), value=NEVER), memory


class ActorCritic(nn.Module):
    """The critic is central: beside the actor's features it gets the true state. Only training uses it."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.actor = Actor(hidden)
        inputs = self.actor.memory_size + TEAM_FACTS + 2 * AGENT_FACTS
        self.critic = nn.Sequential(linear(inputs, 64), nn.ReLU(), linear(64, 1, gain=0.1))

    def forward(self, inputs: dict[str, Tensor], memory: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Log-probabilities, values and the last memory, for inputs of the shape (ticks, agents, ...)."""
        seen, cues = self.actor.see(inputs["cells"].flatten(0, 1), inputs["facts"].flatten(0, 1))
        memories = self.actor.remember(seen, memory, inputs["is_first"].unbind())
        features = seen + memories
        logits = self.actor.logits(features, cues).view_as(inputs["masks"]).masked_fill(~inputs["masks"], NEVER)
        values = self.critic(torch.cat([features, inputs["states"].flatten(0, 1)], dim=1))
        return logits.log_softmax(-1), values.view_as(inputs["is_first"]), memories[-len(memory) :]


def split(planes: Tensor) -> tuple[Tensor, Tensor]:
    return planes[:, :CELL_PLANES], planes[:, -FACTS:, 0, 0]


def agents_in(states: np.ndarray) -> np.ndarray:
    return states[:, TEAM_FACTS:].reshape(len(states), -1, AGENT_FACTS)


def inputs_of(
    planes: np.ndarray, masks: np.ndarray, states: np.ndarray, is_first: np.ndarray, device: str
) -> dict[str, Tensor]:
    """One tick for the network. An agent's critic is told of the team, the average agent and the agent itself."""
    agents = agents_in(states)
    shared = np.concatenate([states[:, :TEAM_FACTS], agents.mean(1)], axis=1).repeat(agents.shape[1], axis=0)
    cells, facts = split(torch.from_numpy(planes))
    inputs = {
        "cells": cells,
        "facts": facts,
        "masks": torch.from_numpy(masks[:, :MOVES] == 1),
        "states": torch.from_numpy(np.concatenate([shared, agents.reshape(-1, AGENT_FACTS)], axis=1)),
        "is_first": torch.from_numpy(is_first.repeat(agents.shape[1])),
    }
    return {name: tensor[None].to(device) for name, tensor in inputs.items()}


# The engine adds these to the game's own reward. Gear has a price, lest agents swap it until the stock is gone.
REWARD_TERMS = {
    "agents.junction.aligned_by_agent": 1.5,
    "agents.junction.scrambled_by_agent": 1.5,
    **{f"agents.{gear}.gained": -0.1 for gear in ("aligner", "scrambler", "miner", "scout")},
}


class Shaping:
    """Pays each agent for its own steps toward a junction. The score alone is too rare, and shared by ten."""

    # Ground is counted in blocks of 4 x 4 cells, up to this many from the hub. One is new again after so many ticks.
    BLOCKS, STALE = 16, 250

    def __init__(self, args: Args) -> None:
        self.args, self.tick = args, 0
        self.new_from = np.zeros((args.envs, 2 * self.BLOCKS + 1, 2 * self.BLOCKS + 1), int)

    def rewards(self, before: np.ndarray, after: np.ndarray, bumped: np.ndarray, ended: np.ndarray) -> np.ndarray:
        """From the states around a tick, and a 1 for the element of any extractor that an agent moved against."""
        old, new = agents_in(before), agents_in(after)
        equipped = self.worth_of_equipment(new) - self.worth_of_equipment(old)

        stock, loaded = 100 * before[:, None, STOCK], 44 * (new[..., CARGO] - old[..., CARGO])
        mined = self.gain(stock, stock + bumped.reshape(len(stock), -1, 4) * loaded[..., None])
        unloaded = (-loaded).clip(min=0)
        deposited = self.gain(stock, 100 * after[:, None, STOCK]) * unloaded / unloaded.sum(1, keepdims=True).clip(1)

        explored = self.explore(new)
        self.new_from[ended] = 0
        return (equipped + self.args.mining * (mined + deposited) / 2 + self.args.novelty * explored).ravel()

    def explore(self, agents: np.ndarray) -> np.ndarray:
        """Which agents could align a junction, on ground where no such agent was of late."""
        self.tick += 1
        envs, slots = np.nonzero((agents[..., INFLUENCE] > 0) & (agents[..., HEARTS] > 0))
        rows, columns = np.rint(self.BLOCKS * (1 + agents[envs, slots][:, [SOUTH, EAST]].T)).astype(int)
        places, explored = (envs, rows, columns), np.zeros(agents.shape[:2], bool)
        explored[envs, slots] = self.new_from[places] <= self.tick
        self.new_from[places] = self.tick + self.STALE
        return explored

    @staticmethod
    def worth_of_equipment(agents: np.ndarray) -> np.ndarray:
        """Only an aligner's hearts count, and other agents pay for taking them. At 0 hp, gear and hearts are lost."""
        # Pay for more than four would keep agents waiting at the chest.
        hearts = np.sqrt((10 * agents[..., HEARTS]).clip(max=4))
        return 0.3 * (agents[..., ALIGNER] + agents[..., MINER]) + hearts * (0.4 * agents[..., ALIGNER] - 0.1)

    @staticmethod
    def gain(stock: np.ndarray, later: np.ndarray) -> np.ndarray:
        """A heart needs all four elements, so one is worth less the more of it there is."""
        return (np.exp(-stock / 15) - np.exp(-later / 15)).clip(min=0).sum(-1)


class Curriculum:
    """Draws each episode's stage. The short ones, which give gear and stock, slowly make way for the whole game."""

    def __init__(self, args: Args, stages: Sequence[str]) -> None:
        self.args, self.stages = args, stages
        self.level = 0.0
        """From 0 to 1. It follows the clock and not a pass mark, so that every run reaches the whole game."""
        self.stage_of_seed: dict[int, str] = {}

    def __call__(self, env: int, seed: int) -> dict[str, Any]:
        random, last = np.random.default_rng(seed), len(self.stages) - 1
        is_whole = random.random() < self.level**2 * (1 - self.args.review)
        stage = self.stages[last if is_whole else random.integers(int(self.level * (last - 2)), last)]
        self.stage_of_seed[seed] = stage
        return {"stage": stage}


def estimate_advantages(
    rewards: Tensor, values: Tensor, ended: Tensor, last_values: Tensor, discount: float, gae_lambda: float
) -> Tensor:
    """Generalised advantage estimation over (ticks, agents). A cut-off episode's future must be in its last reward."""
    advantages = torch.zeros_like(rewards)
    future = last_values
    for tick in reversed(range(len(rewards))):
        advantages[tick] = rewards[tick] + discount * future * ~ended[tick] - values[tick]
        future = values[tick] + gae_lambda * advantages[tick]
    return advantages


class Collector:
    """Plays the envs, and keeps what lasts from one update to the next."""

    def __init__(self, args: Args, batch: marchland.Batch, network: ActorCritic) -> None:
        self.args, self.batch, self.network = args, batch, network
        self.shaping = Shaping(args)
        self.curriculum = Curriculum(args, [stage.name for stage in batch.stages])
        batch.set_configs(self.curriculum)
        batch.reset(FIRST_SEED + args.seed * 2**20)
        self.states = batch.state()
        self.inputs = inputs_of(batch.observations, batch.masks, self.states, np.ones(args.envs, bool), args.device)
        self.memory = torch.zeros(args.envs * batch.agent_count, network.actor.memory_size, device=args.device)
        self.stored = {name: one.new_empty(args.steps, *one.shape[1:]) for name, one in self.inputs.items()}

    @torch.no_grad()
    def collect(self, figures: dict[str, list[float]]) -> dict[str, Tensor]:
        """An update's samples, each of the shape (ticks, agents, ...)."""
        args, ticks = self.args, []
        for tick in range(args.steps):
            for name, one in self.inputs.items():
                self.stored[name][tick] = one[0]
            (log_probs,), (values,), self.memory = self.network(self.inputs, self.memory)
            actions = torch.multinomial(log_probs.exp(), 1)
            rewards, ended = self.step(actions.cpu().numpy().ravel(), figures)
            ticks.append((actions, log_probs.gather(1, actions)[:, 0], values, rewards, ended))
        actions, log_probs, values, rewards, ended = (torch.stack(column) for column in zip(*ticks, strict=True))
        _, (last_values,), _ = self.network(self.inputs, self.memory)
        advantages = estimate_advantages(rewards, values, ended, last_values, args.discount, args.gae_lambda)
        returns = advantages + values
        return {**self.stored, "actions": actions, "log_probs": log_probs, "advantages": advantages, "returns": returns}

    def step(self, actions: np.ndarray, figures: dict[str, list[float]]) -> tuple[Tensor, Tensor]:
        """Plays a tick, and gives each agent's reward and whether its episode ended."""
        args, batch, before = self.args, self.batch, self.states
        seeds, agents, centre = batch.seeds.tolist(), np.arange(len(actions)), SIDE // 2
        bumped = batch.observations[agents, EXTRACTORS, centre + STEP_SOUTH[actions], centre + STEP_EAST[actions]] > 0
        batch.step(actions)
        ended = batch.terminated | batch.truncated
        self.states = batch.state()
        after = np.where(ended[:, None], batch.final_states, self.states) if ended.any() else self.states
        shaped = batch.rewards + self.shaping.rewards(before, after, bumped, ended)
        # A beginner that paid for its mistakes in full would learn to touch nothing.
        shaped = np.where(shaped < 0, self.curriculum.level * shaped, shaped)
        figures["train/reward"].append(shaped.mean())
        rewards = torch.tensor(shaped, dtype=torch.float32, device=args.device)
        if (cut := batch.truncated).any():
            rows = cut.repeat(batch.agent_count)
            last = inputs_of(batch.final_observations[rows], batch.masks[rows], after[cut], ~cut[cut], args.device)
            rewards[rows] += args.discount * self.network(last, self.memory[rows])[1][0]
        for env in np.flatnonzero(ended):
            stage = self.curriculum.stage_of_seed.pop(seeds[env])
            figures[f"score/{stage}"].append(batch.final_scores[env * batch.agent_count])
        self.inputs = inputs_of(batch.observations, batch.masks, self.states, ended, args.device)
        return rewards, self.inputs["is_first"][0]


class Muon(torch.optim.Optimizer):
    """Momentum whose step for a matrix is made nearly orthogonal, so that rare inputs move it as far as common ones.

    The method and its coefficients are Keller Jordan's. Torch has it only from 2.9, and in a type that most CPUs lack.
    """

    def __init__(self, matrices: Sequence[Tensor], lr: float, momentum: float = 0.9) -> None:
        super().__init__(matrices, {"lr": lr, "momentum": momentum})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for matrix in group["params"]:
            mean = self.state[matrix].setdefault("mean", torch.zeros_like(matrix))
            mean.lerp_(matrix.grad, 1 - group["momentum"])
            step = matrix.grad.lerp(mean, group["momentum"])
            is_tall = len(matrix) > matrix.shape[1]
            step = (step.T if is_tall else step) / (step.norm() + 1e-7)
            # Each Newton-Schulz iteration brings the singular values nearer to 1.
            for _ in range(5):
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            matrix -= group["lr"] * (step.T * math.sqrt(len(matrix) / len(step)) if is_tall else step)


def optimizers_for(args: Args, network: ActorCritic) -> list[torch.optim.Optimizer]:
    """Muon for the hidden layers' matrices, and Adam for the rest. With Adam alone, learning is slow to start."""
    actor = network.actor
    matrices = [
        layer.weight
        for layer in (actor.encoder, actor.own_encoder, actor.input_gates, actor.memory_gates, network.critic[0])
    ]
    others = [each for each in network.parameters() if all(each is not matrix for matrix in matrices)]
    return [Muon(matrices, args.muon_rate), torch.optim.Adam(others, args.learning_rate, eps=1e-5, fused=True)]


def learn(
    args: Args,
    network: ActorCritic,
    optimizers: Sequence[torch.optim.Optimizer],
    samples: dict[str, Tensor],
    memory: Tensor,
    entropy_weight: float,
    figures: dict[str, list[float]],
) -> None:
    """A minibatch holds all the ticks of some agents, and plays them again from the memory that they began with."""
    advantages = samples["advantages"]
    samples["advantages"] = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    for _ in range(args.epochs):
        for agents in torch.randperm(len(memory), device=args.device).chunk(args.minibatches):
            part = {name: column.index_select(1, agents) for name, column in samples.items()}
            log_probs, values, _ = network(part, memory[agents])
            ratio = (log_probs.gather(2, part["actions"])[..., 0] - part["log_probs"]).exp()
            clipped = ratio.clamp(1 - args.clip, 1 + args.clip)
            policy_loss = -torch.min(ratio * part["advantages"], clipped * part["advantages"]).mean()
            value_loss = functional.mse_loss(values, part["returns"])
            entropy = -(log_probs.exp() * log_probs).sum(-1).mean()
            network.zero_grad()
            (policy_loss + args.value_weight * value_loss - entropy_weight * entropy).backward()
            nn.utils.clip_grad_norm_(network.parameters(), args.gradient_norm)
            for optimizer in optimizers:
                optimizer.step()
            figures["train/value_loss"].append(value_loss.item())
            figures["train/entropy"].append(entropy.item())
            figures["train/clipped"].append((ratio != clipped).float().mean().item())


def train(args: Args) -> Actor:
    """Writes the curves to `args.out`. Ctrl-C ends it early, with the actor as it then is."""
    torch.manual_seed(args.seed)
    torch.set_num_threads(args.threads)
    network = ActorCritic(args.hidden).to(args.device)
    optimizers = optimizers_for(args, network)
    # With reward variants of our own, the stages bring their gifts and not their shaping.
    rewards = {"rewards": ["objective"], "reward_terms": REWARD_TERMS}
    batch = marchland.make_batch("cogsguard", args.envs, workers=args.workers, encoding="planes", copy=False, **rewards)
    with batch, SummaryWriter(args.out) as writer:
        writer.add_text("args", str(args))
        collector = Collector(args, batch, network)
        figures: dict[str, list[float]] = defaultdict(list)
        start, progress, update = time.monotonic(), 0.0, 0
        try:
            for update in range(1, args.updates + 1):
                collector.curriculum.level = min(1, progress / max(args.curriculum, 1e-9))
                for optimizer in optimizers:
                    optimizer.param_groups[0]["lr"] = optimizer.defaults["lr"] * (1 - progress)
                memory = collector.memory
                samples = collector.collect(figures)
                learn(args, network, optimizers, samples, memory, args.entropy * (1 - progress), figures)
                seconds = time.monotonic() - start
                progress = max(update / args.updates, seconds / max(60 * args.minutes, 1e-9))
                if update % REPORT_EVERY == 0 or progress >= 1:
                    report(writer, figures, update, update * samples["returns"].numel(), seconds)
                if progress >= 1:
                    break
        except KeyboardInterrupt:
            print(f"Interrupted in update {update}.")
    return network.actor.cpu().eval()


def report(writer: SummaryWriter, figures: dict[str, list[float]], update: int, samples: int, seconds: float) -> None:
    """Writes the means since the last report. A stage that is cut off scores only the ticks that it played."""
    means = {name: float(np.mean(values)) for name, values in sorted(figures.items())}
    figures.clear()
    for name, mean in {**means, "train/samples_per_second": samples / seconds}.items():
        writer.add_scalar(name, mean, samples)
    scores = [f"{name.removeprefix('score/')} {mean:.3f}" for name, mean in means.items() if name.startswith("score/")]
    print(f"update {update:>4}", f"{seconds:4.0f} s", *scores, sep="  ", flush=True)


def export(actor: Actor, path: Path) -> None:
    # The exporter warns of every optional package that it misses.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    example = torch.zeros(2, PLANES, SIDE, SIDE), torch.zeros(2, actor.memory_size)
    program = torch.onnx.export(
        actor,
        example,
        input_names=["observations", "memory"],
        output_names=["logits", "next_memory"],
        dynamic_shapes=[{0: torch.export.Dim.DYNAMIC}] * 2,
        dynamo=True,
        verbose=False,
    )
    # With these, `marchland eval` gives the model planes, and samples its actions as training did.
    program.model.metadata_props.update({"marchland-encoding": "planes", "marchland-temperature": "1"})
    program.save(path, external_data=False)


def parse(words: Sequence[str] | None) -> Args:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options = {f"--{each.name.replace('_', '-')}": each for each in dataclasses.fields(Args)}
    for flag, each in options.items():
        parser.add_argument(flag, type=each.type, default=each.default, help=f"{each.metadata['about']} (%(default)s)")
    args = Args(**vars(parser.parse_args(words)))
    for flag, each in options.items():
        least, most = each.metadata.get("least"), each.metadata.get("most")
        if each.type in (int, float) and not least <= getattr(args, each.name) <= most:
            parser.error(f"{flag} must be {least} or more" + (f", and at most {most}." if most < math.inf else "."))
    if args.out.exists():
        parser.error(f"{args.out} exists. Remove it, or give another --out.")
    return args


def main(words: Sequence[str] | None = None) -> None:
    args = parse(words)
    actor = train(args)
    export(actor, args.out / "policy.onnx")
    print(f"Play it with: python -m marchland eval cogsguard --policy {args.out / 'policy.onnx'}")


if __name__ == "__main__":
    main()
