import { expect, it } from "vitest";
import { conceal } from "./conceal.js";

const PLACES = {
  folder: "/srv/class/private/entries/1f",
  shown: ["/home/ada/.pyenv/3.12/bin/python3", "/home/ada/.pyenv/3.12/lib/", "/opt/ada (jdk)"],
  hidden: ["/home/ada", "/srv/class"],
};

it.each([
  ['File "/entrant/a.py", file:///entrant/b.js and /srv/class/private/entries/1f/c', 'File "./a.py", ./b.js and ./c'],
  ["Run /home/ada/.pyenv/3.12/bin/python3 -m pip", "Run python3 -m pip"],
  ["in /home/ada/.pyenv/3.12/lib/numpy/core.py", "in .../numpy/core.py"],
  ["no /home/ada/.pyenv/3.12/share/data.txt here", "no .../data.txt here"],
  ["/opt/ada (jdk)/bin/java failed", ".../bin/java failed"],
  ["It printed: no module in /home/ad...", "It printed: no module in ..."],
  ["./lib/entrant/a.js, /scratch/a... and /usr/home/ada", "./lib/entrant/a.js, /scratch/a... and /usr/home/ada"],
])("publishes %s", (text, published) => {
  expect(conceal(text, PLACES)).toBe(published);
});
