import { appendFileSync, readFileSync, truncateSync } from "node:fs";
import { isPlainObject } from "../../core/config.js";
import { InputError, within } from "../../core/errors.js";
import { checkFormat, checksumOf, type Format } from "../../core/stored-json.js";
import { withFile, writeOutput } from "../files/files.js";

const LINE_END = 10;

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/**
 * A file of JSON lines that only grows. Its first line gives its format. Each later one has a checksum that covers the
 * line before it too, so a line that was changed, moved or lost is noticed. A last line that a kill cut short is ignored.
 */
export class RecordFile {
  private checksum = "";
  /** The bytes up to the end of the last whole record, without its line end. */
  private size = 0;

  constructor(
    private readonly path: string,
    private readonly format: Format,
  ) {}

  create(): void {
    const line = JSON.stringify({ format: this.format.name, version: this.format.version });
    writeOutput(this.path, `${line}\n`, false);
    this.size = line.length;
  }

  /** Hands each record to `take`, whose errors get the line's number. It changes nothing. */
  read(take: (record: object) => void): void {
    const bytes = withFile(this.path, () => readFileSync(this.path));
    for (let start = 0, number = 1; start < bytes.length; number++) {
      const found = bytes.indexOf(LINE_END, start);
      const end = found < 0 ? bytes.length : found;
      const line = bytes.toString("utf8", start, end).trim();
      const data = parsed(line);
      if (found < 0 && data === undefined && this.size > 0) break;
      if (line !== "") {
        within(`${this.path}, line ${number}`, () => {
          if (this.size === 0) checkFormat(this.format, data);
          else take(this.checked(data));
        });
        this.size = end;
      }
      start = end + 1;
    }
    if (this.size === 0) throw new InputError(`${this.path}: The file is empty.`);
  }

  /** Call it after `create` or `read`. It first takes off what a kill or a full disk left of a line. */
  add(record: object): void {
    const checksum = checksumOf([this.checksum, record]);
    const line = `\n${JSON.stringify({ ...record, checksum })}`;
    withFile(this.path, () => {
      truncateSync(this.path, this.size);
      appendFileSync(this.path, `${line}\n`, { flush: true });
    });
    this.checksum = checksum;
    this.size += Buffer.byteLength(line);
  }

  private checked(data: unknown): object {
    const damaged = (why: string): InputError => new InputError(`The ${this.format.what} is damaged: ${why}.`);
    if (!isPlainObject(data)) throw damaged("this line is not a JSON object");
    const { checksum, ...record } = data;
    this.checksum = checksumOf([this.checksum, record]);
    if (checksum !== this.checksum) throw damaged("this line was changed, or one before it is missing");
    return record;
  }
}
