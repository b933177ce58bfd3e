import { NO_NETWORK } from "../../runtime/replay-page.js";
import { type Content, html, type Markup, withoutTags } from "./html.js";
import { STYLE } from "./style.js";

/** A whole HTML file under a content security policy. */
export function htmlFile(title: string, policy: string, style: Content, body: Content): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title>
<link rel="icon" href="data:,">
${style}
</head>
<body>
${body}
</body>
</html>
`.source;
}

export function headed(title: Content, subtitle: Content, body: Content): Markup {
  return html`<header><h1>${title}</h1><p class="note">${subtitle}</p></header>
<main>${body}</main>`;
}

/** A report, which is one file. */
export function page(title: string, subtitle: Content, body: Content): string {
  return htmlFile(title, NO_NETWORK, STYLE, headed(title, subtitle, body));
}

export function section(title: string, note: Content, body: Content): Markup {
  return html`<section><h2>${title}</h2><p class="note">${note}</p>${body}</section>\n`;
}

export function card(title: Content, body: Content): Markup {
  return html`<div class="card"><h3>${title}</h3>${body}</div>\n`;
}

/** A cell with a word this long, such as a policy's path, may break inside the word. Numbers never do. */
const LONG_WORD = /\S{17}/;

function breaking(cell: Content): Markup | false {
  return LONG_WORD.test(withoutTags(cell).source) && html` class="long"`;
}

/** On a phone, a table of more than two columns lists each row's cells after their heads. */
export function table(heads: readonly Content[], rows: readonly (readonly Content[])[]): Markup {
  const cellOf = (cell: Content, column: number): Markup =>
    html`<td data-head="${withoutTags(heads[column])}"${breaking(cell)}>${cell}</td>`;
  return html`<div class="scroll"><table${heads.length > 2 && html` class="listed"`}><tr>${heads.map((head) => html`<th${breaking(head)}>${head}</th>`)}</tr>
${rows.map((cells) => html`<tr>${cells.map(cellOf)}</tr>\n`)}</table></div>`;
}

export function configDetails(config: object): Content {
  if (Object.keys(config).length === 0) return false;
  return html`<details><summary>Config</summary><pre class="scroll">${JSON.stringify(config, null, 2)}</pre></details>`;
}
