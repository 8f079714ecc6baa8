// Starts Python in a worker, with the application and its libraries.

import { loadPyodide } from "./pyodide.mjs";
import { VERSION_FOLDER } from "./site.js";

const TOO_OLD =
  "This browser is too old, or short of memory. A current Chrome, Edge, Firefox or Safari can run it.";

async function inflated(pack) {
  const { body } = await fetch(`${VERSION_FOLDER}${pack}.pack`);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).blob();
}

// Where the browser refuses its WebAssembly, Pyodide only logs it, and waits for ever.
function refusal() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiate(...given);
      instance.catch(({ message }) => reject(new Error(`${TOO_OLD} (${message.split("\n")[0]})`)));
      return instance;
    };
  });
}

export async function startPython() {
  const packs = ["libraries", "taverndice"].map(inflated);
  const stdLibURL = URL.createObjectURL(await inflated("standard"));
  const pyodide = await Promise.race([
    refusal(),
    loadPyodide({ indexURL: VERSION_FOLDER, stdLibURL }),
  ]);
  URL.revokeObjectURL(stdLibURL);
  const sitePackages = pyodide.pyimport("site").getsitepackages()[0];
  for (const pack of await Promise.all(packs)) {
    pyodide.unpackArchive(await pack.arrayBuffer(), "zip", { extractDir: sitePackages });
  }
  pyodide.pyimport("taverndice.hosts.tab.packs").unpack_on_import(fetchAtOnce);
  return pyodide;
}

// An import cannot wait for a promise.
function fetchAtOnce(pack) {
  const request = new XMLHttpRequest();
  request.open("GET", `${VERSION_FOLDER}${pack}.pack`, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}
