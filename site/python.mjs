// Runs a Python file in Pyodide, under Node: node site/python.mjs FILE [ARGUMENT...]
// It sees the repository at /repository, which is its working folder, and $PACKAGES at /packages.

import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/repository", fileURLToPath(new URL("..", import.meta.url)));
if (process.env.PACKAGES) pyodide.mountNodeFS("/packages", process.env.PACKAGES);
pyodide.FS.chdir("/repository");
pyodide.pyimport("sys").argv = pyodide.toPy(process.argv.slice(2));
try {
  pyodide.runPython("import runpy, sys; runpy.run_path(sys.argv[0], run_name='__main__')");
} catch (error) {
  console.error(error.message); // left to Node, it would come with a megabyte of Pyodide's source
  process.exit(1);
}
