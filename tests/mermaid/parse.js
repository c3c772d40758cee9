// Reads a flowchart from standard input, and prints what Mermaid's own parser makes of it, as JSON.
import { readFileSync } from "node:fs";
import { JSDOM } from "jsdom";

globalThis.window = new JSDOM("<body></body>").window;
globalThis.document = window.document;
const { default: mermaid } = await import("mermaid");

const source = readFileSync(0, "utf8");
await mermaid.parse(source);
const { db } = await mermaid.mermaidAPI.getDiagramFromText(source);

// Mermaid keeps entities in a form of its own until it draws.
const html = (label) => label.replaceAll("\uFB02\xB0\xB0", "&#").replaceAll("\xB6\xDF", ";");
const lines = (label) =>
  html(label)
    .split(/<br\/?>/)
    .map((line) => Object.assign(document.createElement("p"), { innerHTML: line }).textContent);
const boxes = db.getVertices();
const name = (id) => lines(boxes.get(id).text);
console.log(
  JSON.stringify({
    boxes: [...boxes.values()].map((box) => ({ lines: lines(box.text), classes: box.classes })),
    arrows: db.getEdges().map((edge) => [name(edge.start), name(edge.end)]),
  }),
);
