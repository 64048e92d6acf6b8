// The user's files: a Map from path to bytes. The bytes are the truth, and text is only a view of
// them, so that a download differs from what was opened in nothing but the changes that were asked for.
import { unzipSync, zipSync } from "fflate";

const MOST_BYTES = 200 << 20;
const MOST_FILES = 10000;
const utf8 = new TextEncoder();

function refuseIfTooBig(count, size) {
  if (size > MOST_BYTES || count > MOST_FILES) {
    throw new Error("this page takes up to 200 MB in 10,000 files; the citevet command has no such limit");
  }
}

function unzip(bytes) {
  let [count, size] = [0, 0];
  const filter = (member) => {
    refuseIfTooBig(++count, (size += member.originalSize));
    return !member.name.endsWith("/");
  };
  return Object.entries(unzipSync(bytes, { filter }));
}

// Takes the Files of a drop or of the picker. Returns the project's files, and its zip's name if any.
export async function readFiles(chosen) {
  refuseIfTooBig(chosen.length, chosen.reduce((size, file) => size + file.size, 0));
  const read = await Promise.all(chosen.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]));
  const isZip = read.length === 1 && /\.zip$/i.test(read[0][0]);
  const files = new Map(isZip ? unzip(read[0][1]) : read);
  if (files.size === 0) {
    throw new Error("it holds no file");
  }
  if (!isZip && files.size < read.length) {
    throw new Error("two of the files have the same name");
  }
  return { files, zipName: isZip ? read[0][0] : null };
}

// The name and the bytes to download.
export function pack(files, zipName) {
  if (files.size === 1 && !zipName) {
    return [...files][0];
  }
  return [zipName ?? "references.zip", zipSync(Object.fromEntries(files))];
}

export const textOf = (bytes) => new TextDecoder().decode(bytes);

// Whether text can be written into the file as UTF-8 without harm.
export function isEditable(bytes) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    const isIso2709 = text.includes("\x1e");
    return !isIso2709 && !text.includes("\0") && !/^<\?xml[^>]*encoding=["'](?!utf-8)/i.test(text);
  } catch {
    return false;
  }
}

// The edited text of a file, with the byte order mark and line ends that it had.
export function bytesLike(before, text) {
  const mark = before[0] === 0xef && before[1] === 0xbb && before[2] === 0xbf ? "\ufeff" : "";
  const lineEnd = /\r\n?|\n/.exec(textOf(before.subarray(0, 1 << 16)))?.[0] ?? "\n";
  return utf8.encode(mark + text.replaceAll("\n", lineEnd));
}

export function applyEdits(bytes, edits) {
  const pieces = [];
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.offset - b.offset)) {
    pieces.push(bytes.subarray(done, edit.offset), utf8.encode(edit.text));
    done = edit.offset + edit.length;
  }
  pieces.push(bytes.subarray(done));
  const result = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  pieces.reduce((at, piece) => (result.set(piece, at), at + piece.length), 0);
  return result;
}

const MANUSCRIPT_SIGNS = [
  [/\.(tex|ltx)$/i, /^[^%\n]*\\documentclass(?!\s*(\[[^\]]*\])?\s*\{(subfiles|standalone)\})/m],
  [/\.(md|qmd|rmd)$/i, /^bibliography:/m],
  [/\.typ$/i, /bibliography\(/],
  [/(^|\/)_(quarto|bookdown)\.yml$/, /./],
];

// A manuscript may name its bibliography as "./refs.bib" or "../refs.bib".
export function plainPath(path) {
  const parts = [];
  for (const part of path.split("/")) {
    if (part === "..") {
      parts.pop();
    } else if (part !== ".") {
      parts.push(part);
    }
  }
  return parts.join("/");
}

export const isHidden = (path) => /(^|\/)(\.|__MACOSX\/)/.test(path);

// The documents that may be the paper, the likeliest first.
export function manuscriptsIn(files) {
  const rank = (path) => path.split("/").length * 2 - /(^|\/)(main|thesis|paper|_quarto|_bookdown)\.\w+$/i.test(path);
  const isManuscript = (path) =>
    MANUSCRIPT_SIGNS.some(([name, text]) => name.test(path) && text.test(textOf(files.get(path))));
  return [...files.keys()].filter((path) => !isHidden(path) && isManuscript(path)).sort((a, b) => rank(a) - rank(b));
}
