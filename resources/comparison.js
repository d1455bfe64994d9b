// Orders the items by one system's score, or by how far it is above another's.
const list = document.getElementById("items");
const form = document.getElementById("order");
const articles = [...list.querySelectorAll("article")];
const ENDS = 5;

function arrange() {
  const { system, against, shown } = form.elements;
  const valueOf = (article) => {
    const scores = JSON.parse(article.dataset.scores);
    return scores[system.value] - (against.value === "" ? 0 : scores[against.value]);
  };
  const ranked = articles.map((article) => [valueOf(article), article]).sort((a, b) => b[0] - a[0]);
  const best = ranked.map(([, article]) => article);
  const heading = (text) => Object.assign(document.createElement("h3"), { textContent: text, className: "end" });
  const worst = best.slice(ENDS).slice(-ENDS).reverse();
  const orders = {
    ends: [heading("Best"), ...best.slice(0, ENDS), ...(worst.length ? [heading("Worst")] : []), ...worst],
    best,
    worst: [...best].reverse(),
    sheet: articles,
  };
  list.replaceChildren(...orders[shown.value]);
}

form.hidden = false;
form.addEventListener("change", arrange);
addEventListener("pageshow", arrange); // after the browser has put back the form's choices
arrange();
