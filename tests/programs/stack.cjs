// A right solution to 17837.
const numbers = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
const [n, k] = numbers.splice(0, 2);
const colors = Array.from({ length: n }, () => numbers.splice(0, n));
const piles = colors.map((row) => row.map(() => []));
const pieces = Array.from({ length: k }, () => {
  const [r, c, d] = numbers.splice(0, 3);
  const piece = { r: r - 1, c: c - 1, dr: [0, 0, -1, 1][d - 1], dc: [1, -1, 0, 0][d - 1] };
  piles[piece.r][piece.c].push(piece);
  return piece;
});
const ahead = ({ r, c, dr, dc }) => colors[r + dr]?.[c + dc] ?? 2;

function endsGame(piece) {
  if (ahead(piece) === 2) Object.assign(piece, { dr: -piece.dr, dc: -piece.dc });
  if (ahead(piece) === 2) return false;
  const from = piles[piece.r][piece.c];
  const carried = from.splice(from.indexOf(piece));
  if (ahead(piece) === 1) carried.reverse();
  const to = { r: piece.r + piece.dr, c: piece.c + piece.dc };
  return piles[to.r][to.c].push(...carried.map((each) => Object.assign(each, to))) >= 4;
}

let turn = 1;
while (turn <= 1000 && !pieces.some(endsGame)) turn++;
console.log(turn <= 1000 ? turn : -1);
