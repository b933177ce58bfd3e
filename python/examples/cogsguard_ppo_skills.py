"""PPO with a central critic, on CogsGuard's skills. It has no teacher.

    python cogsguard_ppo_skills.py --out runs/skills
    python -m marchland eval cogsguard --policy runs/skills/policy.onnx --policy marshal

All agents share one network. A skill lasts many ticks, so at most steps only a few agents have a choice, and only those
choices are samples. The file stands alone, so copy it and change it.
"""

import argparse
import dataclasses
import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.tensorboard import SummaryWriter

import marchland


def option(default: Any, about: str, least: float = 0, most: float = math.inf) -> Any:
    return field(default=default, metadata={"about": about, "least": least, "most": most})


@dataclass
class Args:
    out: Path = field(default=Path("runs/cogsguard-skills"), metadata={"about": "a new folder for the results"})
    seed: int = option(0, "decides the first weights, the maps and every draw", most=1000)
    updates: int = option(150, "how long to train", least=1)
    minutes: float = option(math.inf, "a time limit, which hurries the schedules if the updates would not fit")
    device: str = option("cuda" if torch.cuda.is_available() else "cpu", "where the networks run")
    threads: int = option(1, "torch's threads", least=1)
    workers: int = option(1, "engine processes, which do most of the work", least=1)
    envs: int = option(32, "games played at once", least=1)
    steps: int = option(160, "steps of each env in an update; one lasts until some agent has a choice", least=32)
    epochs: int = option(3, "passes over an update's samples", least=1)
    minibatches: int = option(8, "gradient steps in a pass", least=1)
    hidden: int = option(64, "the size of the hidden layers", least=1)
    learning_rate: float = option(0.003, "Adam's step size at first; it falls to 0")
    discount: float = option(0.995, "what a reward one tick later is worth", most=1)
    gae_lambda: float = option(0.94, "for one tick: 0 trusts the critic, and 1 only the rewards", most=1)
    clip: float = option(0.2, "how far a probability may move in an update before it earns no more")
    entropy: float = option(0.02, "the weight of the entropy bonus at first; it falls to 0")
    gradient_norm: float = option(0.5, "longer gradients are cut to this length")
    curriculum: float = option(0.6, "the share of the run after which the last stage is reached", most=1)
    openings: float = option(0.75, "the share of episodes that end early, since the opening decides most", most=1)


Configs = Callable[[int, int], dict[str, Any]]
Figures = dict[str, list[float]]

# Evaluations use seeds from 0, which training must never meet.
FIRST_SEED = 2**31
# A row of `state()` begins with this many facts of the team. The rest are of single agents.
TEAM_FACTS = 26
# Returns are about this large, and a network learns outputs near 1 best.
VALUE_SCALE = 4
NEVER = -1e9
REPORT_EVERY = 10


def perceptron(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    layers = [nn.Linear(inputs, hidden), nn.Linear(hidden, hidden), nn.Linear(hidden, outputs)]
    for layer, gain in zip(layers, [math.sqrt(2), math.sqrt(2), 0.01], strict=True):
        nn.init.orthogonal_(layer.weight, gain)
        nn.init.zeros_(layer.bias)
    return nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[2])


class ActorCritic(nn.Module):
    """The critic is central: it also knows who holds the junctions out of sight. Only training uses it."""

    def __init__(self, features: int, skills: int, hidden: int) -> None:
        super().__init__()
        self.actor = perceptron(features, hidden, skills)
        self.critic = perceptron(features + TEAM_FACTS, hidden, 1)

    def log_probs(self, observations: Tensor, masks: Tensor) -> Tensor:
        return self.actor(observations).masked_fill(~masks, NEVER).log_softmax(-1)

    def values(self, observations: Tensor, states: Tensor) -> Tensor:
        return VALUE_SCALE * self.critic(torch.cat([observations, states], dim=1))[:, 0]


class Curriculum:
    """Draws each episode's config. Stages follow the clock and not a pass mark, so that every run reaches the last."""

    def __init__(self, args: Args, stages: Sequence[marchland.Stage], configs: Configs | None) -> None:
        self.args, self.stages, self.configs = args, stages, configs
        self.progress = 0.0

    def __call__(self, env: int, seed: int) -> dict[str, Any]:
        stage = len(self.stages) - 1
        if self.progress < self.args.curriculum:
            stage = math.ceil(stage * self.progress / self.args.curriculum - 0.5)
        # A short episode has the first stage's step limit, and the present stage's rewards.
        is_short = np.random.default_rng([seed, 1]).random() < self.args.openings
        own = self.configs(env, seed) if self.configs else {}
        return {"stage": self.stages[0 if is_short else stage].name, **self.stages[stage].config, **own}


def estimate_advantages(
    steps: dict[str, np.ndarray], discount: float, gae_lambda: float
) -> tuple[np.ndarray, np.ndarray]:
    """Generalised advantage estimation for choices that last different times. All arrays are (steps, agents).

    A choice earns every reward until the agent's next choice, and both the discount and lambda apply once a tick. An
    agent's last choice before a cut-off, of the episode or of the steps, has no known outcome. It lends its value to
    the choice before it, and is no sample itself. The second array says which choices are samples.
    """
    advantages, is_sample = np.zeros_like(steps["values"]), np.zeros_like(steps["chose"])
    # By agent: the rewards until its next choice plus that one's value, and that one's advantage, as seen from now.
    outcome, later = np.zeros_like(advantages[0]), np.zeros_like(advantages[0])
    is_known = np.zeros_like(is_sample[0])
    for at in reversed(range(len(advantages))):
        step = {name: column[at] for name, column in steps.items()}
        is_known = (is_known & ~step["truncated"]) | step["terminated"]
        kept = discount ** step["ticks"] * ~step["terminated"]
        outcome = step["rewards"] + kept * outcome
        later = kept * gae_lambda ** step["ticks"] * later
        is_sample[at] = step["chose"] & is_known
        advantages[at] = (outcome + later - step["values"]) * is_sample[at]
        outcome = np.where(step["chose"], step["values"], outcome)
        later = np.where(step["chose"], advantages[at], later)
        is_known |= step["chose"]
    return advantages, is_sample


@torch.no_grad()
def collect(args: Args, batch: marchland.Batch, network: ActorCritic, figures: Figures) -> dict[str, Tensor]:
    """Plays an update's steps, and gives a row for each sample."""
    choices: dict[str, list[Tensor]] = defaultdict(list)
    steps: dict[str, list[np.ndarray]] = defaultdict(list)
    for _ in range(args.steps):
        # A busy agent is allowed only skill 0, which goes on with what it is doing.
        chose = batch.masks[:, 1:].any(1)
        states = batch.state()[np.flatnonzero(chose) // batch.agent_count, :TEAM_FACTS]
        seen = {"observations": batch.observations[chose], "masks": batch.masks[chose] == 1, "states": states}
        choice = {name: torch.from_numpy(rows).to(args.device) for name, rows in seen.items()}
        log_probs = network.log_probs(choice["observations"], choice["masks"])
        choice["actions"] = torch.multinomial(log_probs.exp(), 1)
        choice["log_probs"] = log_probs.gather(1, choice["actions"])
        actions = np.zeros(len(chose), np.int64)
        actions[chose] = choice["actions"][:, 0].cpu().numpy()
        batch.step(actions)

        by_env = {"ticks": batch.ticks_passed, "terminated": batch.terminated, "truncated": batch.truncated}
        step = {name: entries.repeat(batch.agent_count) for name, entries in by_env.items()}
        for name, entries in {**step, "chose": chose, "rewards": batch.rewards}.items():
            steps[name].append(entries)
        for name, rows in choice.items():
            choices[name].append(rows)
        for name, ended in {"score/whole game": batch.terminated, "score/opening": batch.truncated}.items():
            if ended.any():
                figures[name].extend(batch.final_scores[:: batch.agent_count][ended])

    table = {name: np.stack(column) for name, column in steps.items()}
    samples = {name: torch.cat(column) for name, column in choices.items()}
    chose, values = table["chose"], network.values(samples["observations"], samples["states"])
    table["values"] = np.zeros(chose.shape, np.float32)
    table["values"][chose] = values.cpu().numpy()
    advantages, is_sample = estimate_advantages(table, args.discount, args.gae_lambda)
    samples["advantages"] = torch.from_numpy(advantages[chose]).to(args.device)
    samples["returns"] = samples["advantages"] + values
    return {name: column[is_sample[chose]] for name, column in samples.items()}


def learn(
    args: Args,
    network: ActorCritic,
    optimizer: torch.optim.Optimizer,
    samples: dict[str, Tensor],
    entropy_weight: float,
    figures: Figures,
) -> None:
    advantages = samples["advantages"]
    if len(advantages) < 2:
        return
    samples["advantages"] = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    for _ in range(args.epochs):
        for rows in torch.randperm(len(advantages), device=args.device).chunk(args.minibatches):
            part = {name: column[rows] for name, column in samples.items()}
            log_probs = network.log_probs(part["observations"], part["masks"])
            ratio = (log_probs.gather(1, part["actions"]) - part["log_probs"])[:, 0].exp()
            clipped = ratio.clamp(1 - args.clip, 1 + args.clip)
            policy_loss = -torch.min(ratio * part["advantages"], clipped * part["advantages"]).mean()
            value_loss = (network.values(part["observations"], part["states"]) - part["returns"]).square().mean()
            entropy = -(log_probs.exp() * log_probs).sum(-1).mean()
            optimizer.zero_grad()
            (policy_loss + value_loss - entropy_weight * entropy).backward()
            # Each by itself, so that a large error of the critic does not shrink the actor's step.
            for half in (network.actor, network.critic):
                nn.utils.clip_grad_norm_(half.parameters(), args.gradient_norm)
            optimizer.step()
            figures["train/value_loss"].append(value_loss.item())
            figures["train/entropy"].append(entropy.item())
            figures["train/clipped"].append((ratio != clipped).float().mean().item())


def train(args: Args, configs: Configs | None = None) -> tuple[nn.Sequential, bool]:
    """Gives the actor, and False if Ctrl-C cut the run short. `configs(env, seed)` adds to an episode's config."""
    torch.manual_seed(args.seed)
    torch.set_num_threads(args.threads)
    batch = marchland.make_batch(
        "cogsguard", args.envs, workers=args.workers, encoding="skills", discount=args.discount
    )
    with batch, SummaryWriter(args.out) as writer:
        writer.add_text("args", str(args))
        network = ActorCritic(batch.observations.shape[1], batch.action_count, args.hidden).to(args.device)
        optimizer = torch.optim.Adam(network.parameters(), args.learning_rate, eps=1e-5, fused=True)
        curriculum = Curriculum(args, batch.stages, configs)
        batch.set_configs(curriculum)
        batch.reset(FIRST_SEED + args.seed * 2**20)
        figures: Figures = defaultdict(list)
        start, progress, update, total = time.monotonic(), 0.0, 0, 0
        try:
            while progress < 1:
                curriculum.progress = progress
                optimizer.param_groups[0]["lr"] = args.learning_rate * (1 - progress)
                samples = collect(args, batch, network, figures)
                learn(args, network, optimizer, samples, args.entropy * (1 - progress), figures)
                update, total, seconds = update + 1, total + len(samples["returns"]), time.monotonic() - start
                progress = max(update / args.updates, seconds / max(60 * args.minutes, 1e-9))
                if update % REPORT_EVERY == 0 or progress >= 1:
                    report(writer, figures, update, total, seconds)
        except KeyboardInterrupt:
            print(f"Interrupted after {update} updates.")
    return network.actor.cpu().eval(), progress >= 1


def report(writer: SummaryWriter, figures: Figures, update: int, samples: int, seconds: float) -> None:
    """Writes the means since the last report. An opening scores only the ticks that it played."""
    means = {name: float(np.mean(values)) for name, values in sorted(figures.items())}
    figures.clear()
    for name, mean in {**means, "train/samples_per_second": samples / seconds}.items():
        writer.add_scalar(name, mean, samples)
    scores = [f"{name.removeprefix('score/')} {mean:.3f}" for name, mean in means.items() if name.startswith("score/")]
    print(f"update {update:>4}", f"{seconds:4.0f} s", *scores, sep="  ", flush=True)


def export(actor: nn.Sequential, path: Path) -> None:
    # The exporter warns of every optional package that it misses.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    program = torch.onnx.export(
        actor,
        (torch.zeros(2, actor[0].in_features),),
        input_names=["observations"],
        output_names=["logits"],
        dynamic_shapes=[{0: torch.export.Dim.DYNAMIC}],
        dynamo=True,
        verbose=False,
    )
    # With these, `marchland eval` gives the model the features of skills, and samples its choices as training did.
    program.model.metadata_props.update({"marchland-encoding": "skills", "marchland-temperature": "1"})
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
    actor, _ = train(args)
    export(actor, args.out / "policy.onnx")
    print(f"Play it with: python -m marchland eval cogsguard --policy {args.out / 'policy.onnx'}")


if __name__ == "__main__":
    main()
