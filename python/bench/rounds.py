"""Plays a round for each line that it reads, and answers with the seconds that it took. bench/release.ts runs it."""

import sys

from speed import ENVS, SINGLE_STEPS, STEPS, batch, gymnasium_empire

work, workers = sys.argv[1], int(sys.argv[2])
options = {"workers": workers} if workers > 1 else {}
if work == "gymnasium":
    measure, agent_steps = gymnasium_empire(), SINGLE_STEPS
elif work == "empire":
    measure, agent_steps = batch("empire", 13, difficulty="medium", **options), STEPS * ENVS
else:
    measure, agent_steps = batch("cogsguard", 5, agents=10, **options), STEPS * ENVS * 10
for _ in sys.stdin:
    print(agent_steps / measure(), flush=True)
