// A problem's rules and samples, from docs/rules-*.md.
/* global ABOUT */

/** @param {string} number */
export const problemCalled = (number) => ABOUT.problems.find((it) => it.number === number);

/**
 * The sections after the samples give the traps away, so each opens only on request.
 * @param {HTMLElement} body
 * @param {Element | undefined} lastSample
 */
function foldHints(body, lastSample) {
  const elements = [...body.children];
  let section = null;
  for (const element of lastSample ? elements.slice(elements.indexOf(lastSample)) : [])
    if (element instanceof HTMLHeadingElement) {
      section = document.createElement("details");
      section.appendChild(document.createElement("summary")).append(...element.childNodes);
      element.replaceWith(section);
    } else section?.append(element);
}

/**
 * The inputs in it are the blocks that hold only numbers.
 * @param {string} number
 * @param {"en" | "ko"} language
 */
export function statementOf(number, language) {
  const html = ABOUT.rules[problemCalled(number)?.rules[language] ?? ""] ?? "";
  const { body } = new DOMParser().parseFromString(html, "text/html");
  const samples = [...body.querySelectorAll("pre")].filter((it) =>
    /^[\d \n]+$/.test(it.textContent ?? ""),
  );
  foldHints(body, samples.at(-1));
  return { nodes: [...body.childNodes], samples: samples.map((it) => it.textContent ?? "") };
}

/**
 * Whether a whole solution seems to be for the other game. Only the stacking game has a limit of
 * 1,000, and only 2048 doubles. The page then asks, and decides nothing.
 * @param {string} source
 * @param {string} number
 */
export function seemsOtherGame(source, number) {
  const problem = problemCalled(number);
  const countsTurns = /\b(999|1_?00[01])\b/.test(source);
  const doubles = /\*=? ?2\b|\b2 ?\*|<<=? ?1\b/.test(source);
  if (!problem) return false;
  return problem.hasTurns ? doubles && !countsTurns : countsTurns && !doubles;
}
