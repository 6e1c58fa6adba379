// A reporter for `node --test`: one line of JSON for each test, as [file, name, outcome, message].
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const BEFORE_THE_TEST = ["hookFailed", "cancelledByParent"];

export default async function* report(events) {
  const titles = [];
  for await (const { type, data } of events) {
    if (type === "test:start") titles.splice(data.nesting, Infinity, data.name);
    if (type !== "test:pass" && type !== "test:fail") continue;
    const file = data.file?.startsWith("file:") ? fileURLToPath(data.file) : (data.file ?? "");
    const error = data.details?.error;
    // Node counts a file with no tests as one passing test, named after the file.
    const isFile = data.nesting === 0 && resolve(data.name) === file;
    const isGroup = isFile || data.details?.type === "suite";
    if (isGroup && (!error || error.failureType === "subtestsFailed")) continue;
    let outcome = isGroup || BEFORE_THE_TEST.includes(error?.failureType) ? "error" : error ? "fail" : "pass";
    if (data.skip || data.todo) outcome = "skip";
    const name = isFile ? "" : [...titles.slice(0, data.nesting), data.name].join(" > ");
    yield JSON.stringify([file, name, outcome, String(error?.message ?? "").split("\n")[0]]) + "\n";
  }
}
