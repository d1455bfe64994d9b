// Each exchange's record, and drawing it with its highlights.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const sidesOf = (record) => [record.question, ...record.answers];

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const members = all(".member").map((element) => ({ element, name: element.querySelector("h3").textContent, exchanges: [] }));
for (const member of members) {
  for (const element of all("article", member.element)) {
    const record = JSON.parse(element.dataset.record);
    all(".source", element).forEach((source, index) => (sidesOf(record)[index].source = source.textContent));
    member.exchanges.push({ number: +element.id.slice(1), element, member, record, written: record, hits: null });
  }
  member.exchanges.sort((a, b) => a.number - b.number);
}
const exchanges = members.flatMap((member) => member.exchanges).sort((a, b) => a.number - b.number);
let hits = null; // the pattern of the words searched for

// Text, with the spans that a summary keeps and the words searched for. Spans count code points.
function paint(element, text, spans = []) {
  const letters = [...text];
  const kept = spans.map((span) => span.map((place) => letters.slice(0, place).join("").length));
  const found = hits ? [...text.matchAll(hits)].map((hit) => [hit.index, hit.index + hit[0].length]) : [];
  const cuts = [...new Set([0, text.length, ...kept.flat(), ...found.flat()])].sort((a, b) => a - b);
  const covers = (ranges, place) => ranges.some(([start, end]) => start <= place && place < end);
  element.replaceChildren(...cuts.slice(1).map((end, index) => {
    let piece = text.slice(cuts[index], end);
    if (covers(found, cuts[index])) piece = make("mark", { className: "hit" }, piece);
    return covers(kept, cuts[index]) ? make("mark", {}, piece) : piece;
  }));
  return found.length > 0;
}

function draw(exchange) {
  const { element, record } = exchange;
  exchange.hits = hits;
  paint(element.querySelector(".topic"), record.topic);
  paint(element.querySelector(".section"), record.section);
  all(".side details", element).forEach((details, index) => {
    const side = sidesOf(record)[index];
    const summary = details.querySelector(".summary");
    const isInSummary = paint(summary, side.summary || SETTINGS.noSummary);
    const isInSource = paint(details.querySelector(".source"), side.source, side.spans);
    const tags = {
      [`stance ${side.stance}`]: SETTINGS.stances[side.stance],
      unsure: side.unsure && SETTINGS.tags.unsure,
      doubt: !side.edited && (side.confidence ?? 1) < SETTINGS.sureEnough && SETTINGS.tags.doubt,
      edited: side.edited && SETTINGS.tags.edited,
      found: isInSource && !isInSummary && "原文に一致",
    };
    for (const tag of all("summary .tag", details)) tag.remove();
    summary.after(...Object.entries(tags).filter(([, text]) => text).map(([name, text]) => make("span", { className: `tag ${name}` }, text)));
  });
}

// Of thousands of exchanges, only those near the window are brought up to date.
const near = new Set();
const refreshers = [(exchange) => exchange.hits !== hits && draw(exchange)];
const refresh = (exchange) => refreshers.forEach((refresher) => refresher(exchange));
const exchangeOf = new Map(exchanges.map((exchange) => [exchange.element, exchange]));
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const exchange = exchangeOf.get(target);
    if (isIntersecting) refresh(exchange);
    near[isIntersecting ? "add" : "delete"](exchange);
  }
}, { rootMargin: "100% 0px" });
for (const { element } of exchanges) watcher.observe(element);

function refreshShown(most = 40) {
  for (const exchange of [...near, ...exchanges.filter((each) => !each.element.hidden).slice(0, most)]) refresh(exchange);
}
addEventListener("beforeprint", () => refreshShown(Infinity));
