// A worker that does one job after another. Its progress and its outcome go out as JSON text.

import init, { warm_up, work } from "./pegwise.js";

const ready = init();

onmessage = async ({ data: job }) => {
  try {
    await ready;
    if (job === null) warm_up();
    postMessage(job === null ? "null" : work(job));
  } catch (error) {
    // Only a thrown error reaches the page, which then ends this worker.
    reportError(error);
  }
};
