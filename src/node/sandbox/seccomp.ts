// The system calls that a sandbox refuses, as the classic BPF program that bubblewrap hands to the kernel.
import { constants } from "node:os";

const { EAFNOSUPPORT, ENOMEM, ENOSYS, EOPNOTSUPP, EPERM } = constants.errno;

/** A value on x64, and on arm64. */
type ByProcessor = readonly [number, number];
export const PROCESSORS: readonly string[] = ["x64", "arm64"];
const AUDIT_ARCH: ByProcessor = [0xc000003e, 0xc00000b7];
/** From here on, the numbers are x32's, which reach the same calls. */
const FIRST_FOREIGN_CALL = 0x40000000;

/** These seem not to exist, so that a runtime falls back on another way. */
const ABSENT: Readonly<Record<string, ByProcessor>> = {
  // They hold memory that belongs to no process, and so could not be counted.
  memfd_create: [319, 279],
  memfd_secret: [447, 447],
  shmget: [29, 194],
  semget: [64, 190],
  msgget: [68, 186],
  mq_open: [240, 180],
  // Their arguments are out of a filter's sight.
  clone3: [435, 435],
  io_uring_setup: [425, 425],
  // The organiser's keyring belongs to no namespace.
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  // They could take over bubblewrap's own process.
  ptrace: [101, 117],
  process_vm_readv: [310, 270],
  process_vm_writev: [311, 271],
  pidfd_getfd: [438, 438],
  // No policy needs these parts of the kernel.
  bpf: [321, 280],
  perf_event_open: [298, 241],
  userfaultfd: [323, 282],
  syslog: [103, 116],
};
const CALLS = {
  clone: [56, 220],
  unshare: [272, 97],
  mmap: [9, 222],
  socket: [41, 198],
  fallocate: [285, 47],
} satisfies Record<string, ByProcessor>;

const CLONE_NEWUSER = 0x10000000;
const MAP_SHARED_ANONYMOUS = 0x21;
/** Unix, IPv4, IPv6 and netlink. Some others, such as vsock, reach past a network namespace. */
const SOCKET_FAMILIES = [1, 2, 10, 16];

type Instruction = readonly [code: number, skipIfTrue: number, skipIfFalse: number, value: number];

// These read `struct seccomp_data`.
const LOAD_CALL: Instruction = [0x20, 0, 0, 0];
const LOAD_ARCH: Instruction = [0x20, 0, 0, 4];
const loadArgument = (index: number): Instruction => [0x20, 0, 0, 16 + 8 * index];
const and = (mask: number): Instruction => [0x54, 0, 0, mask];
const ifEqual = (value: number, ...then: Instruction[]): Instruction[] => [[0x15, 0, then.length, value], ...then];
const unlessEqual = (value: number, then: Instruction): Instruction[] => [[0x15, 1, 0, value], then];
const ifAtLeast = (value: number, then: Instruction): Instruction[] => [[0x35, 0, 1, value], then];
const refuse = (errno: number): Instruction => [0x06, 0, 0, 0x50000 | errno];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];

function refuseFlags(argument: number, flags: number, errno: number): Instruction[] {
  return [loadArgument(argument), and(flags), ...ifEqual(flags, refuse(errno)), ALLOW];
}

export function seccompFilter(): Buffer {
  const at = PROCESSORS.indexOf(process.arch);
  const families = SOCKET_FAMILIES.flatMap((family) => ifEqual(family, ALLOW));
  const program = [
    LOAD_ARCH,
    ...unlessEqual(AUDIT_ARCH[at], refuse(ENOSYS)),
    LOAD_CALL,
    ...ifAtLeast(FIRST_FOREIGN_CALL, refuse(ENOSYS)),
    ...Object.values(ABSENT).flatMap((call) => ifEqual(call[at], refuse(ENOSYS))),
    ...ifEqual(CALLS.clone[at], ...refuseFlags(0, CLONE_NEWUSER, EPERM)),
    ...ifEqual(CALLS.unshare[at], ...refuseFlags(0, CLONE_NEWUSER, EPERM)),
    // Such pages outlive their mapping. Shared memory in a scratch file is within that space's limit.
    ...ifEqual(CALLS.mmap[at], ...refuseFlags(3, MAP_SHARED_ANONYMOUS, ENOMEM)),
    ...ifEqual(CALLS.socket[at], loadArgument(0), ...families, refuse(EAFNOSUPPORT)),
    // It can reserve disk past the limit on a file's size, through a descriptor that was handed in.
    ...ifEqual(CALLS.fallocate[at], refuse(EOPNOTSUPP)),
    ALLOW,
  ];
  const bytes = Buffer.alloc(8 * program.length);
  program.forEach(([code, skipIfTrue, skipIfFalse, value], index) => {
    bytes.writeUInt16LE(code, 8 * index);
    bytes.set([skipIfTrue, skipIfFalse], 8 * index + 2);
    bytes.writeUInt32LE(value, 8 * index + 4);
  });
  return bytes;
}
