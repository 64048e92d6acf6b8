// Runs the citevet command on files in memory, away from the page's own thread.
import { ConsoleStdout, Directory, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import { gunzipSync } from "fflate";

const HOME = "project";
const INVALID_ARGUMENT = 28;
const ALL_RIGHTS = (1n << 30n) - 1n;
let program;

// Answers what the C library asks and the shim leaves open.
class TopFolder extends PreopenDirectory {
  // realpath() takes only this error to mean that a file is no link.
  path_readlink(path) {
    return { ret: this.path_filestat_get(0, path).ret || INVALID_ARGUMENT, data: null };
  }

  // access() goes by these.
  fd_fdstat_get() {
    const answer = super.fd_fdstat_get();
    answer.fdstat.fs_rights_base = answer.fdstat.fs_rights_inherited = ALL_RIGHTS;
    return answer;
  }
}

// Returns the top folder's contents, and each path's File.
function buildTree(files) {
  const top = new Directory(new Map());
  const leaves = new Map();
  for (const [path, bytes] of files) {
    const parts = [HOME, ...path.split("/")];
    const name = parts.pop();
    let folder = top;
    for (const part of parts) {
      if (!folder.contents.get(part)?.contents) {
        folder.contents.set(part, Object.assign(new Directory(new Map()), { parent: folder }));
      }
      folder = folder.contents.get(part);
    }
    leaves.set(path, new File(bytes));
    folder.contents.set(name, leaves.get(path));
  }
  return [top.contents, leaves];
}

function collector() {
  const decoder = new TextDecoder();
  const stream = new ConsoleStdout((bytes) => (stream.text += decoder.decode(bytes, { stream: true })));
  return Object.assign(stream, { text: "" });
}

async function run({ words, files }) {
  const [contents, leaves] = buildTree(files);
  const [output, errors] = [collector(), collector()];
  const streams = [new OpenFile(new File([])), output, errors, new TopFolder("/", contents)];
  const wasi = new WASI(["citevet", ...words], [`PWD=/${HOME}`], streams, { debug: false });
  // The shim counts an argument's characters where it should count bytes.
  wasi.wasiImport.args_sizes_get = (count, size) => {
    const memory = new DataView(wasi.inst.exports.memory.buffer);
    memory.setUint32(count, wasi.args.length, true);
    memory.setUint32(size, new TextEncoder().encode(wasi.args.join("\0")).length + 1, true);
    return 0;
  };
  const status = wasi.start(await WebAssembly.instantiate(await program, { wasi_snapshot_preview1: wasi.wasiImport }));
  const after = words.includes("--fix") ? new Map([...leaves].map(([path, file]) => [path, file.data])) : null;
  return { status, output: output.text, errors: errors.text, files: after };
}

self.onmessage = async ({ data, ports }) => {
  if (data.program) {
    program = WebAssembly.compile(gunzipSync(Uint8Array.from(atob(data.program), (byte) => byte.charCodeAt(0))));
    return;
  }
  try {
    ports[0].postMessage(await run(data));
  } catch (error) {
    ports[0].postMessage({ status: 2, output: "", errors: `citevet: stopped: ${error.message}`, files: null });
  }
};
