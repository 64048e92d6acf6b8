// The citevet command, as the page sees it.
const textOf = (id) => document.getElementById(id).textContent;
const worker = new Worker(URL.createObjectURL(new Blob([textOf("worker")], { type: "text/javascript" })));
worker.postMessage({ program: textOf("program") });

// Resolves to {status, output, errors}, and after --fix also to all the files as it left them.
export function run(words, files = new Map()) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ words, files }, [port2]);
  return new Promise((resolve) => (port1.onmessage = (reply) => resolve(reply.data)));
}
