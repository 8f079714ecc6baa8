// A second Python, for sums that would hold up the table. See hosts/tab/sums.py.

import { startPython } from "./python.js";

const started = startPython().then((pyodide) => pyodide.pyimport("taverndice.hosts.tab.sums"));

onmessage = async ({ data: job }) => {
  try {
    postMessage((await started).work_out(job));
  } catch (error) {
    reportError(error);
  }
};
