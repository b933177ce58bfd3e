// What the page shows in place of the app where that cannot start. It needs none of the app's script or styles.
import { OLDEST_BROWSERS } from "./requirements.js";

const ID = "fallback";

const { Chrome, Firefox, Safari } = OLDEST_BROWSERS;

const UPDATE = `Update the browser, or open this page in Chrome or Edge ${Chrome}, Firefox ${Firefox}, Safari ${Safari}, or a later version of one.`;

const SETTINGS =
  "If it is new enough, a security setting such as Lockdown Mode may have turned a feature off. Make an exception for this page.";

/** What is wrong, and what to do. */
export type Fault = readonly [string, string];

export const TOO_OLD: Fault = ["This browser cannot read the page's JavaScript syntax.", UPDATE];

export const DAMAGED: Fault = ["This page is damaged or cut short.", "Download it again, or ask for another copy."];

export const BLOCKED: Fault = [
  "This site or browser blocks the page's script.",
  "Download the page, and open the file in your browser.",
];

export const lacking = (features: readonly string[]): Fault => [
  `This browser lacks ${features.join(", ")}.`,
  `${UPDATE} ${SETTINGS}`,
];

export const crashed = (message: string): Fault => [`The page's script failed with "${message}".`, UPDATE];

const STYLE = "max-width:36em;margin:3em auto;padding:0 1em;font:1rem/1.5 sans-serif";

function markupOf([what, advice]: Fault, attributes = ""): string {
  return `<div role="alert" style="${STYLE}"${attributes}><h1>Marchland cannot start</h1><p>${what}</p><p>${advice}</p></div>`;
}

/** Goes before the loader. */
export function fallbackMarkup(): string {
  const noScript: Fault = [
    "JavaScript is turned off here.",
    "Turn it on for this page. If this is a file's preview, open the file in a browser.",
  ];
  return `<noscript>${markupOf(noScript)}</noscript>\n${markupOf(TOO_OLD, ` id="${ID}" hidden`)}`;
}

/** Goes after the loader. Any browser can parse it, and it finds the message only if the loader has not taken that. */
export const FALLBACK_SCRIPT = `var ${ID}=document.getElementById("${ID}");if(${ID})${ID}.hidden=false`;

/** Takes the message out of the page. The returned function puts it back, to tell of a fault. */
export function takeFallback(): (fault: Fault) => void {
  const box = document.getElementById(ID) as HTMLElement;
  box.remove();
  return (fault) => {
    for (const [at, text] of fault.entries()) box.children[at + 1].textContent = text;
    box.hidden = false;
    document.querySelector("style")?.remove();
    document.body.textContent = "";
    document.body.appendChild(box);
  };
}
