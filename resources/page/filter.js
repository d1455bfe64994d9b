// The filters. The URL's fragment is their one home, so Back and a shared link show what they apply.

const FIELDS = { q: byId("words"), member: byId("member"), section: byId("section"), stance: byId("stance") };
const form = document.querySelector("form");

function offer(select, choices) {
  select.append(...choices.map(([value, text = value]) => new Option(text, value)));
  select.hidden = !choices.length;
}

// A person is found by name, and never by job title.
const nameOf = (side) => side.name.includes(" ") ? side.name.split(" ")[0] : "";
const textOf = ({ record }) =>
  [record.topic, record.section, ...sidesOf(record).flatMap((side) => [nameOf(side), side.summary, side.source])].join("\n");
const setHidden = (element, isHidden) => element.hidden !== isHidden && (element.hidden = isHidden);

function filter() {
  const wanted = Object.fromEntries(Object.entries(FIELDS).map(([name, field]) => [name, field.value.trim()]));
  const patterns = wanted.q.split(/\s+/).filter(Boolean).map(wordPattern);
  const words = patterns.map((pattern) => new RegExp(pattern, "iu"));
  const onlyUnanswered = byId("unanswered").checked;
  hits = patterns.length ? new RegExp(patterns.join("|"), "giu") : null;
  for (const exchange of exchanges) {
    const { record } = exchange;
    const fits = (!wanted.member || exchange.member.name === wanted.member)
      && (!wanted.section || record.section === wanted.section)
      && (!wanted.stance || record.answers.some((answer) => answer.stance === wanted.stance))
      && !(onlyUnanswered && record.answers.length)
      && words.every((word) => word.test((exchange.text ??= textOf(exchange))));
    setHidden(exchange.element, !fits);
  }
  members.forEach(tidyMember);
  for (const sitting of all(".sitting")) setHidden(sitting, !sitting.querySelector(".member:not([hidden])"));
  const names = [
    wanted.q && `「${wanted.q}」`,
    wanted.member && `質問者 ${wanted.member}`,
    wanted.section && `大項目 ${wanted.section}`,
    wanted.stance && `答弁 ${SETTINGS.stances[wanted.stance] ?? wanted.stance}`,
    onlyUnanswered && byId("unanswered").parentNode.textContent.trim(),
  ].filter(Boolean);
  if (names.length) for (const leftOut of all(".left-out:not([hidden], [open])")) leftOut.open = true;
  report(names);
  refreshShown();
}

function tidyMember({ element, exchanges }) {
  const shown = exchanges.filter((each) => !each.element.hidden);
  const leftOut = element.querySelector(".left-out");
  let section = "";
  for (const each of shown) {
    const opens = !leftOut.contains(each.element) && each.record.section !== section;
    if (opens) section = each.record.section;
    setHidden(each.element.firstElementChild, !(opens && section));
  }
  const count = shown.filter((each) => leftOut.contains(each.element)).length;
  leftOut.querySelector("span").textContent = count;
  setHidden(leftOut, !count);
  setHidden(element, !shown.length);
}

// A printed extract must not pass for the whole.
function report(filters) {
  const shown = exchanges.filter((each) => !each.element.hidden).length;
  const count = filters.length ? `${exchanges.length}件中 ${shown}件` : `全${shown}件`;
  byId("count").textContent = count;
  byId("nothing").hidden = shown > 0;
  byId("printed-filter").textContent = filters.length ? `抜粋（${count}）：${filters.join("、")}` : "";
}

function toAddress(event) {
  if (event.isComposing) return;
  const entries = [...Object.entries(FIELDS).map(([name, field]) => [name, field.value]), ["unanswered", byId("unanswered").checked ? "1" : ""]];
  const fragment = `#${new URLSearchParams(entries.filter(([, value]) => value))}`;
  // One search is one step of history, however many keys it took.
  const isTyping = event.target === FIELDS.q;
  history[isTyping && history.state?.isTyping ? "replaceState" : "pushState"]({ isTyping }, "", fragment);
  filter();
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
}

function fromAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  for (const [name, field] of Object.entries(FIELDS)) {
    const value = wanted.get(name) ?? "";
    if (field.options && ![...field.options].some((option) => option.value === value)) field.append(new Option(value));
    field.value = value;
  }
  byId("unanswered").checked = wanted.has("unanswered");
  filter();
  const linked = /^#e\d+$/.test(location.hash) && byId(location.hash.slice(1));
  if (linked) {
    linked.closest(".left-out")?.setAttribute("open", "");
    linked.scrollIntoView();
  }
}

function pressed(button, action) {
  button.addEventListener("click", () => action(button));
}

const distinct = (values) => [...new Set(values)].filter(Boolean).map((value) => [value]);
const stances = new Set(exchanges.flatMap((each) => each.record.answers.map((answer) => answer.stance)));
offer(FIELDS.member, distinct(members.map((member) => member.name)));
offer(FIELDS.section, distinct(exchanges.map((each) => each.record.section)));
offer(FIELDS.stance, stances.size > stances.has(null) ? SETTINGS.stanceOrder.map((each) => [each, SETTINGS.stances[each]]) : []);
form.hidden = false;
form.addEventListener("input", toAddress);
form.addEventListener("compositionend", toAddress);
form.addEventListener("submit", (event) => event.preventDefault());
for (const event of ["hashchange", "pageshow"]) addEventListener(event, fromAddress);
pressed(byId("print"), () => print());
pressed(byId("more"), (button) => (button.ariaExpanded = button.ariaExpanded !== "true"));
let areOpen = false;
pressed(byId("open-all"), (button) => {
  areOpen = !areOpen;
  for (const details of all(".side details")) details.open = areOpen;
  button.textContent = areOpen ? "原文をすべて閉じる" : "原文をすべて開く";
});
