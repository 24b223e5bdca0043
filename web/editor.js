// Edits a board's text by clicks on a drawing of it. The library checks the result.
/* exported editBoard */
"use strict";

/**
 * @param {string} plain the board in the contest's plain form
 * @param {"tile" | "clear" | "color" | "piece"} tool
 * @param {number} cell
 */
function editBoard(plain, tool, cell) {
  const [header, ...lines] = plain
    .trim()
    .split("\n")
    .map((line) => line.split(" ").map(Number));
  const side = header[0];
  const [row, column] = [Math.floor(cell / side), cell % side];
  const cells = lines[row];
  if (tool === "tile") cells[column] = cells[column] >= 1024 ? 0 : cells[column] * 2 || 2;
  if (tool === "clear") cells[column] = 0;
  if (tool === "color") cells[column] = (cells[column] + 1) % 3;
  if (tool === "piece") {
    const at = lines.findIndex(([r, c], i) => i >= side && r === row + 1 && c === column + 1);
    if (at < 0) lines.push([row + 1, column + 1, 1]);
    else if (lines[at][2] < 4 || header[1] === 1) lines[at][2] = (lines[at][2] % 4) + 1;
    else lines.splice(at, 1);
    header[1] = lines.length - side;
  }
  return [header, ...lines].map((line) => `${line.join(" ")}\n`).join("");
}
