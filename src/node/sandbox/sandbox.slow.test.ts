// Each entrant here is bounded, and aims only at this file's own folders and server. Each also runs without its guard.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { describe, expect, it, onTestFinished } from "vitest";
import { scratch } from "../testing/scratch.js";
import { NOBODY } from "./machine.js";
import { DEFAULT_LIMITS, type SandboxLimits, type SandboxOptions } from "./options.js";
import { lacksSandbox } from "./testing/availability.js";
import type { Outcome, Trial } from "./testing/organiser.js";
import { numberedIn } from "./usage.js";

const isSkipped = await lacksSandbox();
const { folder, path, write } = scratch();
const FOLDERS = ["", "app", "app/league", "app/league/me", "app/league/rival", "app/home", "app/home/tools", "out"];
for (const name of FOLDERS) {
  mkdirSync(path(name), { recursive: true });
  // So that the sandbox, and not a file's mode, is what stops an entrant.
  chmodSync(path(name), 0o777);
}
const FILES = [
  "app/league/me/own",
  "app/league/rival/code",
  "app/league/seeds",
  "app/home/diary",
  "app/home/tools/tool",
];
for (const name of [...FILES, "app/key", "app/library"]) chmodSync(write(name, "content"), 0o666);
const ORGANISER = path("organiser.mjs");
const source = fileURLToPath(new URL("testing/organiser.ts", import.meta.url));
buildSync({ entryPoints: [source], outfile: ORGANISER, bundle: true, platform: "node", format: "esm" });
chmodSync(ORGANISER, 0o644);

/** The system's, which every user can run. */
const PYTHON = "/usr/bin/python3";
const PRELUDE = `
import os, sys, time
def answer(*words):
    os.write(1, (" ".join(map(str, words)) + "\\n").encode())
def outcome(action):
    try:
        action()
        return "done"
    except OSError as error:
        import errno
        return errno.errorcode[error.errno]
def rest(*words):
    while True:
        answer(*words)
        if not sys.stdin.readline(): os._exit(0)
def child(work):
    if os.fork() == 0:
        work()
        time.sleep(30)
        os._exit(0)
def reading(*paths):
    rest(*[outcome(lambda: open(path).read(1)) for path in paths])
sys.stdin.readline()
`;

interface Setup extends Partial<Omit<SandboxOptions, "limits">>, Partial<Omit<Trial, "sandbox">> {
  readonly limits?: Partial<SandboxLimits>;
  readonly isBare?: boolean;
  readonly env?: NodeJS.ProcessEnv;
  /** Becomes the organiser's descriptor 40. */
  readonly descriptor?: number;
}

function runAs(uid: number | undefined) {
  return async (code: string, setup: Setup = {}): Promise<Outcome & { stderr: string }> => {
    const { isBare, env, descriptor, limits, ...rest } = setup;
    const sandbox = {
      folder: path("app/league/me"),
      ...rest,
      limits: { ...DEFAULT_LIMITS, stepSeconds: 60, ...limits },
    };
    const line = [PYTHON, "-IS", "-c", PRELUDE + code];
    const trial: Trial = { line, steps: 1, ...rest, sandbox: isBare ? undefined : sandbox };
    const organiser = spawn(process.execPath, [ORGANISER, JSON.stringify(trial)], {
      uid,
      gid: uid,
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: path("app/home"), SECRET: "hush", ...env },
      stdio: ["ignore", "pipe", "pipe", ...Array<"ignore">(37).fill("ignore"), descriptor ?? "ignore"],
    });
    const [stdout, stderr] = await Promise.all([organiser.stdout, organiser.stderr].map((each) => each && text(each)));
    return { ...JSON.parse(stdout ?? ""), stderr };
  };
}

function processesWith(mark: string): string[] {
  return numberedIn("/proc").filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(mark);
    } catch {
      return false;
    }
  });
}

function canRunNode(uid: number): boolean {
  try {
    execFileSync(process.execPath, [ORGANISER, '{"line":["true"],"steps":0}'], { uid, gid: uid, cwd: "/" });
    return true;
  } catch {
    return false;
  }
}

const USERS: [string, number | undefined][] = [["this user", undefined]];
const OTHER_USER = NOBODY - 1;
if (process.getuid?.() === 0 && canRunNode(OTHER_USER)) USERS.push(["an ordinary user", OTHER_USER]);

describe.skipIf(isSkipped).each(USERS)("a sandbox made by %s", (_, uid) => {
  const run = runAs(uid);
  const said = async (code: string, setup?: Setup): Promise<string> => {
    const { answers, error } = await run(code, setup);
    return error ?? String(answers.at(-1));
  };
  const reading = (...names: string[]): string => `reading(*${JSON.stringify(names.map(path))})`;

  it("lets an entrant write only to its scratch space, which is new each time", async () => {
    const targets = JSON.stringify([path("out/file"), path("app/league/me/file")]);
    const outside = `rest(*[outcome(lambda: open(each, "w")) for each in ${targets}])`;
    expect(await said(outside, { readable: [path("out")] })).toBe("EROFS ENOENT");
    expect(readdirSync(path("out"))).toEqual([]);
    expect(await said(outside, { isBare: true })).toBe("done done");
    for (const name of ["out/file", "app/league/me/file"]) rmSync(path(name));

    const inside = `
mounts = [line.split()[4:6] for line in open("/proc/self/mountinfo")]
writable = [place for place, flags in mounts if flags.startswith("rw") and os.path.isdir(place)]
before = os.listdir(os.environ["TMPDIR"])
results = [outcome(lambda: open(each, "w")) for each in ["new", "own", "/tmp/a", "/dev/shm/b"]]
rest(writable, before, *results, sorted(os.listdir("/scratch")))`;
    for (const _ of [1, 2]) expect(await said(inside)).toBe("['/scratch'] [] EROFS EROFS done done ['a', 'b']");
    expect(await said('open("own", "w")')).toMatch(/Read-only.*only in its scratch folder/);
  });

  it("shows its own folder, and no neighbour, seed or home", async () => {
    const code = reading("app/league/rival/code", "app/league/seeds", "app/home/diary");
    expect(await said(code)).toBe("ENOENT ENOENT ENOENT");
    expect(await said(code, { isBare: true })).toBe("done done done");
    expect(await said('rest(os.getcwd(), open("own").read())')).toBe("/entrant content");
  });

  it("hides paths inside a folder that it shows, by whatever name that is shown", async () => {
    const link = `link-${uid}`;
    symlinkSync("app", path(link));
    const code = reading(`${link}/library`, `${link}/league/seeds`, "app/league/seeds", "app/key", "app/home/diary");
    const hidden = [path("app/league"), path(`${link}/key`)];
    expect(await said(code, { readable: [path(link)], hidden })).toBe("done ENOENT ENOENT EACCES ENOENT");
    expect(await said(code, { readable: [path(link)], env: { HOME: "/none" } })).toBe("done done done done done");
  });

  it("shows a runtime that lies in the home folder, but never that folder itself", async () => {
    const runtime = [path("app"), path("app/home"), path("app/home/tools")];
    expect(await said(reading("app/home/tools/tool", "app/home/diary"), { runtime })).toBe("done ENOENT");
  });

  it("keeps the organiser's environment, descriptors, processes and paths from it", async () => {
    const descriptor = openSync(path("app/league/seeds"), "r");
    onTestFinished(() => closeSync(descriptor));
    const code = `
def read(path):
    try: return open(path).read()
    except OSError: return ""
mine = [os.getpid(), os.getppid()]
environments = "".join(read(f"/proc/{pid}/environ") for pid in mine)
rest("SEC" "RET" in environments, "organ" "iser.mjs" in read(f"/proc/{mine[1]}/cmdline"), os.pread(40, 9, 0))`;
    expect(await said(code, { descriptor })).toBe("False False b''");
    expect(await said(code, { descriptor, isBare: true })).toBe("True True b'content'");
    const others =
      'rest([p for p in os.listdir("/proc") if p.isdigit()], "lea" "gue" in open("/proc/1/cmdline").read())';
    expect(await said(others, { hidden: [path("app/league")] })).toBe("['1', '2'] False");
  });

  it("keeps it from a server on this machine", async () => {
    let visits = 0;
    const server = createServer((socket) => socket.end(String(++visits))).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    const code = `import socket\nrest(outcome(lambda: socket.create_connection(("127.0.0.1", ${port})).recv(1)))`;
    expect([await said(code), visits]).toEqual(["ECONNREFUSED", 0]);
    expect([await said(code, { isBare: true }), visits]).toEqual(["done", 1]);
  });

  it("gives it no privilege, and no user namespace in which to get any", async () => {
    const status = `
fields = dict(line.split(":", 1) for line in open("/proc/self/status"))
rest(os.getuid() == 0, os.getsid(0) == 0, *{int(fields["Cap" + each], 16) for each in ["Inh", "Prm", "Eff", "Bnd"]})`;
    expect(await said(status)).toBe("False False 0");
    const nested = 'rest(os.system("unshare --user true 2>/dev/null") == 0)';
    expect([await said(nested), await said(nested, { isBare: true })]).toEqual(["False", "True"]);
  });

  it("stops one that starts many processes or threads, which the kernel refuses it too", async () => {
    const forks = "rest([outcome(lambda: child(lambda: 0)) for _ in range(30)].count('done'))";
    const limits = { processes: 10 };
    expect(await said(forks, { limits })).toBe("It went over the limit of 10 processes and threads (processes).");
    expect(await said(forks)).toBe("30");
    const threads = "import _thread\nfor _ in range(10): _thread.start_new_thread(time.sleep, (30,))";
    expect(await said(`${threads}\nrest()`, { limits })).toContain("10 processes and threads");
    // The watcher is far off here, since the entrant lowers the kernel's limit. That limit would not bind root.
    const lowered = `import resource\nresource.setrlimit(resource.RLIMIT_NPROC, (5, 5))\n${forks}`;
    expect(await said(lowered)).toMatch(/^[34]$/);
    expect(await said("import resource\nrest(*resource.getrlimit(resource.RLIMIT_NPROC))", { limits })).toBe("12 12");
  });

  it.each([
    ["in one process", "kept = b'x' * (150 << 20)"],
    [
      "in several",
      "for _ in range(3):\n    r, w = os.pipe()\n    child(lambda: (globals().update(kept=b'x' * (50 << 20)), os.write(w, b'.')))\n    os.read(r, 1)",
    ],
    [
      "in a shared mapping",
      "import mmap\nfile = open(os.environ['TMPDIR'] + '/f', 'w+b')\nfile.truncate(60 << 20)\nshared = mmap.mmap(file.fileno(), 0)\nfor at in range(0, 60 << 20, 4096): shared[at] = 1\nkept = b'x' * (60 << 20)",
    ],
    [
      "after its first thread has ended",
      "import ctypes, _thread\ndef fill():\n    while 'zombie' not in open('/proc/self/status').read(): time.sleep(0.01)\n    kept = b'x' * (150 << 20)\n    rest('full')\n_thread.start_new_thread(fill, ())\nctypes.CDLL(None).pthread_exit(0)",
    ],
  ])("stops one that fills memory %s", async (_, fill) => {
    const code = `${fill}\nrest("full")`;
    const reason = await said(code, { steps: 2, limits: { memoryMegabytes: 100 } });
    expect(reason).toBe("It went over the limit of 100 MB of memory (memoryMegabytes).");
    expect(await said(code, { steps: 2 })).toBe("full");
  });

  it("counts neither address space nor a forked page twice", async () => {
    const code = `
import mmap
reserved = mmap.mmap(-1, 900 << 20, flags=mmap.MAP_PRIVATE)
kept = b"x" * (50 << 20)
for _ in range(4): child(lambda: 0)
rest("fine")`;
    expect(await said(code, { steps: 4, limits: { memoryMegabytes: 100 } })).toBe("fine");
  });

  it("refuses the kinds of memory that it could not count", async () => {
    const code = `
import ctypes, mmap
libc = ctypes.CDLL(None)
segment = libc.shmget(0, 4096, 0o600)
if segment >= 0: libc.shmctl(segment, 0, None)
zero = os.open("/dev/zero", os.O_RDWR)
ways = [lambda: os.memfd_create("m"), lambda: mmap.mmap(-1, 4096), lambda: mmap.mmap(zero, 4096)]
rest(*map(outcome, ways), segment >= 0, os.read(zero, 1)[0])`;
    expect(await said(code)).toBe("ENOSYS ENOMEM ENODEV False 0");
    expect(await said(code, { isBare: true })).toBe("done done done True 0");
  });

  it.each([
    ["large", "outcome(lambda: [open(f'/scratch/{n}', 'wb').write(bytes(600_000)) for n in range(4)])"],
    ["empty", "for n in range(2000): open(f'/scratch/{n}', 'w')"],
  ])("stops one that fills its scratch space with %s files", async (_, fill) => {
    const code = `${fill}\nrest("full")`;
    expect(await said(code, { limits: { scratchMegabytes: 1 } })).toContain("1 MB of scratch space");
    expect(await said(code)).toBe("full");
  });

  it("limits its open files", async () => {
    const code = 'kept = [open("own") for _ in range(100)]\nrest("open")';
    expect(await said(code, { limits: { openFiles: 50 } })).toMatch(/Too many open files.*limit is 50 open files/);
    expect(await said(code)).toBe("open");
  });

  it("keeps what it prints from the terminal, and stops one that prints or answers too much", async () => {
    const limits = { outputMegabytes: 1 };
    const failing = 'sys.exit("last words")';
    expect(await run(failing)).toMatchObject({ error: "It exited with status 1. last words", stderr: "" });
    expect((await run(failing, { isBare: true })).stderr).toContain("last words");
    for (const stream of ["stderr", "stdout"]) {
      const code = `sys.${stream}.write("x" * 2_000_000)\nsys.${stream}.flush()\nrest()`;
      expect(await said(code, { limits })).toContain("It went over the limit of 1 MB of output");
      expect((await run(code)).error).toBeUndefined();
    }
  });

  it("stops one that hangs, and asks it for its stack", async () => {
    const code =
      "import faulthandler\nfaulthandler.register(3, chain=True)\nanswer()\nsys.stdin.readline()\ntime.sleep(1)\nrest()";
    const { error, kind, printed } = await run(code, { steps: 2, limits: { stepSeconds: 0.2 } });
    expect([kind, error]).toEqual(["timeout", expect.stringContaining("no answer in 0.2 s (stepSeconds)")]);
    expect(printed).toContain("most recent call first");
    expect((await run(code, { steps: 2 })).error).toBeUndefined();
  });

  it("stops one that dawdles at every step, or computes between them", async () => {
    const dawdler = "while True:\n    answer()\n    sys.stdin.readline()\n    time.sleep(0.1)";
    const limits = { episodeSeconds: 0.2 };
    const reason = "It went over the limit of 0.2 s for an episode (episodeSeconds)";
    expect(await said(dawdler, { steps: 30, limits })).toBe(`${reason}.`);
    expect((await run(dawdler, { steps: 6 })).error).toBeUndefined();
    const burner = "def burn():\n    while time.process_time() < 20: pass\nchild(burn)\nrest()";
    expect(await said(burner, { steps: 4, pauseMs: 0 })).toBe("");
    expect(await said(burner, { steps: 60, pauseMs: 1000, limits })).toBe(`${reason}, in processor time.`);
  });

  it.each([
    ["is stopped", {}],
    ["loses its organiser to SIGKILL", { dies: true }],
    ["is trusted, and loses its organiser to SIGKILL", { dies: true, isTrusted: true }],
  ])("leaves no process and no file of one that %s", async (_, setup) => {
    const mark = randomUUID();
    const code = `# ${mark}
r, w = os.pipe()
child(lambda: (os.setsid(), os.write(w, b".")))
os.read(r, 1)
open(os.environ["TMPDIR"] + "/left", "w")
answer("forked")
time.sleep(30)`;
    expect(await said(code, { ...setup, env: { TMPDIR: path("out") } })).toBe("forked");
    await expect.poll(() => [...processesWith(mark), ...readdirSync(path("out"))], { timeout: 10_000 }).toEqual([]);
  });

  it("says how much of its limits it used, and what it printed", async () => {
    const code = "kept = b'x' * (40 << 20)\nos.write(2, bytes(1 << 19))\nchild(lambda: 0)\nrest()";
    const { used, log } = await run(code, { steps: 2, pauseMs: 100 });
    expect(log).toHaveLength(32_000);
    expect(used).toMatchObject({ processes: 2, outputMegabytes: 0.5 });
    expect(used?.memoryMegabytes).toBeGreaterThan(40);
  });

  it("stops one that answers without reading", async () => {
    const code = "while True:\n    time.sleep(0.1)\n    answer()";
    expect(await said(code, { steps: 3, stepBytes: 10e6 })).toBe("It answers steps that it has not read.");
    expect(await said("rest('read')", { steps: 3, stepBytes: 10e6 })).toBe("read");
  });

  it("tells a signal, and a missing program", async () => {
    expect(await said("os.abort()")).toBe("It was killed by SIGABRT.");
    expect(await said("", { line: ["no-such-program"] })).toContain("There is no program no-such-program.");
  });

  it("runs Node, with the address space that WebAssembly reserves", async () => {
    const script = "new WebAssembly.Memory({ initial: 1 }); console.log(6 * 7); process.stdin.resume()";
    expect(await said("", { line: ["node", "-e", script], checksFirst: true })).toBe("42");
  });
});

describe.skipIf(isSkipped)("an entrant on a busy machine", () => {
  it("is not charged for the time that it waits for a processor", async () => {
    const core = /Cpus_allowed_list:\s+(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1];
    const pin = `import os, time\nos.sched_setaffinity(0, {${core}})`;
    const spin = `${pin}\nend = time.time() + 60\nwhile time.time() < end: pass`;
    const others = Array.from({ length: 8 }, () => spawn(PYTHON, ["-IS", "-c", spin], { detached: true }));
    onTestFinished(() => others.forEach((each) => void each.kill()));
    const code = `${pin}
answer()
sys.stdin.readline()
end = time.process_time() + 0.2
while time.process_time() < end: pass
rest("done")`;
    const { answers, error } = await runAs(undefined)(code, { steps: 2, limits: { stepSeconds: 1 } });
    expect(error ?? answers[1]).toBe("done");
  });
});

describe.skipIf(isSkipped)("a trusted entrant", () => {
  const run = runAs(undefined);

  it("sees the organiser's files, but has an environment and a scratch folder of its own", async () => {
    const code = `rest(outcome(lambda: open("../seeds")), "SECRET" in os.environ, os.listdir(os.environ["HOME"]), os.environ["TMPDIR"])`;
    const { answers } = await run(code, { isTrusted: true, checksFirst: true, env: { PATH: path("out") } });
    expect(answers[0]).toMatch(/^done False \[\] \/.*marchland-scratch-/);
    expect(existsSync(answers[0].split(" ")[3])).toBe(false);
  });

  it.each([
    ["memoryMegabytes", "kept = b'x' * (50 << 20)"],
    ["processes", "for _ in range(25): child(lambda: 0)"],
    ["openFiles", "kept = [open('own') for _ in range(25)]"],
  ])("is still held to %s", async (name, code) => {
    expect((await run(`${code}\nrest()`, { isTrusted: true, limits: { [name]: 20 } })).error).toContain(`(${name})`);
  });
});

describe.skipIf(isSkipped)("checkSandbox", () => {
  const errorOf = async (setup: Setup) => (await runAs(undefined)("rest()", { checksFirst: true, ...setup })).error;
  function withBwrap(name: string, script: string): NodeJS.ProcessEnv {
    mkdirSync(path(name));
    const real = execFileSync("sh", ["-c", "command -v bwrap"], { encoding: "utf8" }).trim();
    chmodSync(write(`${name}/bwrap`, `#!/bin/sh\nreal=${real}\n${script}\n`), 0o755);
    return { PATH: path(name) };
  }

  it("says what to install", async () => {
    expect(await errorOf({ env: { PATH: path("out") } })).toMatch(
      /no bwrap on PATH. Install bubblewrap.*--trust-entrants/,
    );
  });

  it("says what to allow", async () => {
    const script =
      '[ "$1" = --help ] && exec $real --help\necho "bwrap: No permissions to create new namespace" >&2; exit 1';
    const error = await errorOf({ env: withBwrap("forbidden", script) });
    expect(error).toMatch(/\(bwrap: No permissions to create new namespace\).*Docker.*Ubuntu.*--trust-entrants/);
  });

  it("takes a bubblewrap that cannot size a tmpfs, and then watches the scratch space", async () => {
    const env = withBwrap("old", '[ "$1" = --help ] && echo --perms && exit\nexec $real "$@"');
    const code = "for n in range(4): open(f'/scratch/{n}', 'wb').write(bytes(600_000))\nrest()";
    const { error } = await runAs(undefined)(code, { env, limits: { scratchMegabytes: 1 } });
    expect(error).toContain("It went over the limit of 1 MB of scratch space");
  });

  it("refuses a path to read that is missing or hidden", async () => {
    expect(await errorOf({ readable: [path("jdk")] })).toContain("there is no such path");
    expect(await errorOf({ readable: [path("app/home")] })).toContain("Entrants cannot read");
    expect(await errorOf({ readable: [path("app/home/tools")] })).toBeUndefined();
  });
});
