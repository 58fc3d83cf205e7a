// Reads the rows of a SQLite file, which Node 20 has no module for. https://www.sqlite.org/fileformat2.html

const HEADER = "SQLite format 3\0";
const TABLE_LEAF = 0x0d;
/** The sizes of the serial types below 12, which are NULL and the numbers. */
const NUMBER_SIZES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0];

/** The texts and the blobs of a row, each in the order of their columns. */
export interface Row {
  texts: string[];
  blobs: Buffer[];
}

/** The rows of all tables. It throws a `RangeError` if the file is damaged. */
export function* rowsIn(file: Buffer): Generator<Row> {
  if (file.toString("latin1", 0, HEADER.length) !== HEADER) return;
  const pageSize = file.readUInt16BE(16) === 1 ? 65_536 : file.readUInt16BE(16);
  const pageAt = (number: number): Buffer =>
    file.subarray((number - 1) * pageSize, number * pageSize - file.readUInt8(20));
  // The first page has only the schema.
  for (let number = 2; number * pageSize <= file.length; number++) {
    const page = pageAt(number);
    if (page[0] !== TABLE_LEAF) continue;
    for (let cell = 0; cell < page.readUInt16BE(3); cell++)
      yield rowOf(payloadOf(page, page.readUInt16BE(8 + 2 * cell), pageAt));
  }
}

/** https://www.sqlite.org/fileformat2.html#cell_payload_overflow_pages */
function payloadOf(page: Buffer, cell: number, pageAt: (number: number) => Buffer): Buffer {
  const [size, rowId] = varintAt(page, cell);
  const [, start] = varintAt(page, rowId);
  const [least, most] = [Math.floor(((page.length - 12) * 32) / 255) - 23, page.length - 35];
  if (size <= most) return page.subarray(start, start + size);
  const fitting = least + ((size - least) % (page.length - 4));
  const end = start + (fitting <= most ? fitting : least);
  const parts = [page.subarray(start, end)];
  for (let next = page.readUInt32BE(end), missing = size - (end - start); missing > 0; missing -= page.length - 4) {
    const overflow = pageAt(next);
    parts.push(overflow.subarray(4));
    next = overflow.readUInt32BE(0);
  }
  return Buffer.concat(parts, size);
}

/** https://www.sqlite.org/fileformat2.html#record_format */
function rowOf(payload: Buffer): Row {
  const row: Row = { texts: [], blobs: [] };
  const [headerSize, firstType] = varintAt(payload, 0);
  for (let at = firstType, start = headerSize; at < headerSize; ) {
    const [type, next] = varintAt(payload, at);
    const value = payload.subarray(start, start + (NUMBER_SIZES[type] ?? Math.floor((type - 12) / 2)));
    if (type >= 12 && type % 2 === 0) row.blobs.push(value);
    else if (type >= 12) row.texts.push(value.toString());
    [at, start] = [next, start + value.length];
  }
  return row;
}

function varintAt(bytes: Buffer, start: number): [value: number, end: number] {
  let value = 0;
  for (let at = start; ; at++) {
    const byte = bytes.readUInt8(at);
    if (at === start + 8) return [value * 256 + byte, at + 1];
    value = value * 128 + (byte & 0x7f);
    if (byte < 0x80) return [value, at + 1];
  }
}
