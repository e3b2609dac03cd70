// The catalogue's first page: a card for each model that the search and the filter leave.

/**
 * @typedef {object} CatalogueSite
 * @property {string} title
 * @property {string} files The URL of the folder that holds the models' folders.
 * @property {string} still The name of a card's picture in its model's folder.
 * @property {string} film
 * @property {number} aspect
 */

/**
 * A model that cannot be drawn has only a title and a key.
 * @typedef {object} CatalogueCard
 * @property {string} title
 * @property {string} key
 * @property {string} [folder]
 * @property {string} [family]
 * @property {number} [expressions]
 * @property {number} [motions]
 * @property {boolean} [moves]
 */

class CardGrid {
    /**
     * @param {CatalogueSite} site
     * @param {CatalogueCard[]} cards
     */
    constructor(site, cards) {
        this.site = site;
        this.cards = cards;
        this.families = [...new Set(cards.flatMap((card) => card.family ?? []))].sort();
        this.search = /** @type {HTMLInputElement} */ (part("search"));
        // The address holds the choice, so that going back from a model finds it again.
        const chosen = new URLSearchParams(location.hash.slice(1));
        this.search.value = chosen.get("q") ?? "";
        this.family = this.families.find((family) => family === chosen.get("family"));
        /** @type {IntersectionObserver | undefined} */
        this.endWatcher = undefined;
    }

    open() {
        document.title = printable(this.site.title);
        fill(part("site"), this.site.title);
        part("site").hidden = this.search.hidden = false;
        part("filters").hidden = this.families.length < 2;
        fill(part("filters"), make("div", "", ...[undefined, ...this.families].map(
            (family) => this.makeFilter(family))));
        part("content").className = "grid";
        this.search.oninput = () => this.choose(this.family);
        addEventListener("keydown", (event) => {
            if (event.key !== "/" || event.target === this.search)
                return;
            event.preventDefault();
            this.search.focus();
        });
        this.show();
    }

    /** @param {string | undefined} family */
    makeFilter(family) {
        const count = this.cards.filter((card) => !family || card.family === family).length;
        const button = makeButton("", () => this.choose(family),
                                  family ?? "All", make("span", "faint", figure(count)));
        button.value = family ?? "";
        return button;
    }

    /** @param {string | undefined} family */
    choose(family) {
        this.family = family;
        const chosen = Object.entries({q: this.search.value, family: family ?? ""});
        history.replaceState(null, "", `#${new URLSearchParams(chosen.filter(([, value]) => value))}`);
        this.show();
    }

    show() {
        const words = searchWords(this.search.value);
        const shown = this.cards.filter((card) => (!this.family || card.family === this.family) &&
            wordsMissingFrom(`${card.title} ${card.key} ${card.family ?? ""}`, words).length === 0);
        const all = counted(this.cards.length, "model");
        fill(part("count"), shown.length < this.cards.length ? `${figure(shown.length)} of ${all}` : all);
        for (const button of part("filters").querySelectorAll("button"))
            button.setAttribute("aria-pressed", String(button.value === (this.family ?? "")));
        tileWatcher.disconnect();
        this.endWatcher?.disconnect();
        fill(part("content"), shown.length === 0 && make("p", "empty", "No model matches."));
        const list = new PagedList(part("content"), shown, (card) => [this.makeCard(card)], 96);
        this.endWatcher = new IntersectionObserver(
            (entries) => entries.some((entry) => entry.isIntersecting) && list.grow(), {rootMargin: "400px"});
        this.endWatcher.observe(list.more);
    }

    /** @param {CatalogueCard} card */
    makeCard({title, key, folder, expressions, motions, moves}) {
        const {site} = this;
        const words = [make("h2", "", title), make("p", "faint folder", key)];
        if (!folder)
            return make("article", "model-card panel", make("div", "tile broken", "Cannot be drawn"), ...words);
        const url = `${site.files}/${pictureUrl(folder)}/`;
        const tile = new Tile(title, url + site.still, moves ? url + site.film : undefined);
        const link = make("a", "model-card panel", tile.element, ...words, make("div", "tags",
            !!expressions && make("span", "tag", counted(expressions, "expression")),
            !!motions && make("span", "tag", counted(motions, "motion"))));
        link.href = `${url}index.html`;
        link.title = printable(key);
        tile.playsWith(link);
        return link;
    }
}
