// Headings, lists and code: all that the rules use.
/* global make */
/* exported renderMarkdown */
"use strict";

/** @param {string} text */
function withInlineCode(text) {
  return text.split("`").map((part, i) => (i % 2 ? make("code", {}, part) : part));
}

/** @param {string} block */
function renderBlock(block) {
  if (block.startsWith("#")) return make("h3", {}, block.replace(/^#+ /, ""));
  if (!block.startsWith("- ")) return make("p", {}, ...withInlineCode(block));
  const items = block.split(/^- /m).slice(1);
  return make("ul", {}, ...items.map((item) => make("li", {}, ...withInlineCode(item))));
}

/**
 * @param {string} markdown
 * @returns {HTMLElement[]}
 */
function renderMarkdown(markdown) {
  return markdown.split(/^```.*\n/m).flatMap(
    /** @returns {HTMLElement[]} */ (part, i) => {
      const blocks = part.split("\n\n").map((block) => block.trim());
      return i % 2 ? [make("pre", {}, part)] : blocks.filter(Boolean).map(renderBlock);
    },
  );
}
