// Starts whichever page of the catalogue this is.

function startCatalogue() {
    /** @type {{site: CatalogueSite, cards: CatalogueCard[]} | {model: CatalogueModel}} */
    const data = JSON.parse(part("data").textContent ?? "");
    followSystemTheme();
    part("theme").onclick = toggleTheme;
    document.body.style.setProperty("--aspect", String(("model" in data ? data.model : data.site).aspect));
    if ("model" in data)
        showCatalogueModel(data.model);
    else
        new CardGrid(data.site, data.cards).open();
}

startCatalogue();
