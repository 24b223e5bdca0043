const fs = require("fs");
const input = fs.readFileSync(0).toString().trim().split("\n");

const N = Number(input.shift());
const board = input.map((v) => v.trim().split(" ").map(Number));
const DIR = ["up", "down", "left", "right"];
let answer = 0;
let visited = new Set();

// 같은 숫자 합치기
const sumBlock = (list) => {
  const res = [];
  for (let i = 0; i < list.length; i++) {
    if (list[i] === list[i + 1]) {
      res.push(list[i] * 2);
      i++;
    } else {
      res.push(list[i]);
    }
  }
  return res;
};

const moveLeft = (arr) => {
  return arr.map((row) => {
    const temp = sumBlock(row.filter((v) => v !== 0));
    while (temp.length < N) temp.push(0);
    return temp;
  });
};

const moveRight = (arr) => {
  return arr.map((row) => {
    const temp = sumBlock(row.filter((v) => v !== 0));
    while (temp.length < N) temp.unshift(0);
    return temp;
  });
};

const moveUp = (arr) => {
  const newArr = Array.from({ length: N }, () => Array(N).fill(0));
  for (let c = 0; c < N; c++) {
    const col = arr.map((row) => row[c]);
    const temp = sumBlock(col.filter((v) => v !== 0));
    while (temp.length < N) temp.push(0);
    temp.forEach((v, r) => (newArr[r][c] = v));
  }
  return newArr;
};

const moveDown = (arr) => {
  const newArr = Array.from({ length: N }, () => Array(N).fill(0));
  for (let c = 0; c < N; c++) {
    const col = arr.map((row) => row[c]);
    const temp = sumBlock(col.filter((v) => v !== 0));
    while (temp.length < N) temp.unshift(0);
    temp.forEach((v, r) => (newArr[r][c] = v));
  }
  return newArr;
};

function solution(arr, L) {
  if (L === 5) {
    arr.forEach((row) => {
      answer = Math.max(answer, ...row);
    });
    return;
  }
  solution(moveUp(arr), L + 1);
  solution(moveDown(arr), L + 1);
  solution(moveLeft(arr), L + 1);
  solution(moveRight(arr), L + 1);
}

solution(board, 0);
console.log(answer);
