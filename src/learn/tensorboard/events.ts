// TensorBoard's event files: protocol buffers, each framed as a TFRecord.
import { encodeMessage, type Field, type Message } from "../onnx-message.js";

/** Field numbers, from TensorBoard's event.proto and summary.proto. */
const EVENT = { wallTime: 1, step: 2, fileVersion: 3, summary: 5, sessionLog: 7 };
const SUMMARY = { value: 1 };
const VALUE = { tag: 1, simpleValue: 2 };
const SESSION_START: Message = [[1, 1]];

const LENGTH_BYTES = 8;
const CHECKSUM_BYTES = 4;
const CASTAGNOLI = 0x82f63b78;
const MASK_DELTA = 0xa282ead8;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CASTAGNOLI : 0);
  return crc;
});

/** CRC-32C, turned and shifted as TFRecords want it. */
function checksum(bytes: Uint8Array): number {
  const crc = ~bytes.reduce((sum, byte) => CRC_TABLE[(sum ^ byte) & 0xff] ^ (sum >>> 8), -1);
  return (((crc >>> 15) | (crc << 17)) + MASK_DELTA) >>> 0;
}

function record(wallTime: number, step: number, what: Field): Uint8Array {
  const data = encodeMessage([[EVENT.wallTime, { double: wallTime }], [EVENT.step, step], what]);
  const start = LENGTH_BYTES + CHECKSUM_BYTES;
  const bytes = new Uint8Array(start + data.length + CHECKSUM_BYTES);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, data.length, true);
  view.setUint32(LENGTH_BYTES, checksum(bytes.subarray(0, LENGTH_BYTES)), true);
  bytes.set(data, start);
  view.setUint32(start + data.length, checksum(data), true);
  return bytes;
}

/** The start of a file. It tells a TensorBoard that has read an earlier file of the run to forget those points. */
export function openingRecords(wallTime: number): Uint8Array[] {
  return [
    record(wallTime, 0, [EVENT.fileVersion, "brain.Event:2"]),
    record(wallTime, 0, [EVENT.sessionLog, SESSION_START]),
  ];
}

/** A point on each of some curves, by their tags. `wallTime` is in seconds since 1970. */
export function scalarsRecord(wallTime: number, step: number, scalars: Iterable<[string, number]>): Uint8Array {
  const values = Array.from(
    scalars,
    ([tag, value]): Field => [
      SUMMARY.value,
      [
        [VALUE.tag, tag],
        [VALUE.simpleValue, { float: value }],
      ],
    ],
  );
  return record(wallTime, step, [EVENT.summary, values]);
}
