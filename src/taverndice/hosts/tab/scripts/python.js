// Starts Python in a worker, with the application and its libraries.

import { loadPyodide } from "./pyodide.mjs";
import { VERSION_FOLDER } from "./site.js";

async function inflated(pack) {
  const { body } = await fetch(`${VERSION_FOLDER}${pack}.pack`);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).blob();
}

export async function startPython() {
  const packs = ["libraries", "taverndice"].map(inflated);
  const stdLibURL = URL.createObjectURL(await inflated("standard"));
  const pyodide = await loadPyodide({ indexURL: VERSION_FOLDER, stdLibURL });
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
