// Uses a catalogue's pages as a person would, through their elements alone, and notes what they show.
// catalogue.c appends this to a copy of a page, and judges the notes.

class CatalogueDriver {
    constructor() {
        /** @type {Record<string, unknown>} */
        this.seen = {};
        this.tries = 0;
    }

    /** @param {string} selector */
    all(selector) {
        return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
    }

    /** @param {string} selector */
    text(selector) {
        return this.all(selector).map((one) => one.textContent).join("|");
    }

    /** @param {string} query */
    search(query) {
        const input = /** @type {HTMLInputElement} */ (this.all("#search")[0]);
        input.value = query;
        input.dispatchEvent(new Event("input"));
    }

    /** The browser paints in real time, which the test's clock would outrun unless files were loading. */
    async painted() {
        let isPainted = false;
        const watcher = new IntersectionObserver(() => isPainted = true);
        watcher.observe(document.body);
        while (!isPainted)
            await new Promise((settle) => Object.assign(new Image(), {onerror: settle, src: `absent-${this.tries++}`}));
        watcher.disconnect();
    }

    /**
     * Waits for the pictures there that were asked for, and gives the width of each.
     * @param {string} selector
     */
    async widths(selector) {
        await this.painted();
        const images = /** @type {HTMLImageElement[]} */ (this.all(`${selector}[src]`));
        await Promise.all(images.map((image) => image.complete || new Promise((settle) => {
            image.addEventListener("load", settle);
            image.addEventListener("error", settle);
        })));
        return images.map((image) => image.naturalWidth).join(" ");
    }

    async browse() {
        const {seen} = this;
        seen.title = `${document.title}|${this.text("h1")}`;
        seen.cards = this.text(".model-card h2");
        seen.broken = this.text(".broken");
        seen.stills = await this.widths("img");
        seen.links = this.all("a.model-card").map((link) => link.getAttribute("href")).join(" ");
        seen.films_at_first = this.all(".film").length;

        this.all(".filters button").filter((one) => one.textContent?.startsWith("Silkroad"))[0].click();
        seen.filtered = `${this.text(".model-card h2")} ${this.text("#count")}`;
        this.all(".filters button")[0].click();
        this.search("no such thing");
        seen.nothing_found = this.text("main");
        this.search("PUPPET live2d");
        seen.found = `${this.text(".model-card .tag")} ${location.hash}`;

        const [card] = this.all("a.model-card");
        card.dispatchEvent(new MouseEvent("mouseenter"));
        const film = await this.widths(".film");
        // A picture is complete a little before the page hears of it.
        for (let i = 0; i < 50 && this.all(".playing").length === 0; i++)
            await this.painted();
        seen.hovered = `${film} ${this.all(".playing").length}`;
        card.dispatchEvent(new MouseEvent("mouseleave"));
        seen.left = this.all(".film").length;
        card.dispatchEvent(new FocusEvent("focus"));
        seen.focused = await this.widths(".film");
        this.search("");
        seen.injected = this.all("[onerror], marquee").length;
    }

    async study() {
        const {seen} = this;
        seen.title = `${document.title}|${this.text("main h1")}`;
        seen.captions = this.text("figcaption");
        seen.facts = this.text(".facts dd");
        seen.home = this.all("#home")[0].getAttribute("href");
        seen.main = await this.widths(".profile > .tile img");
        const [motion] = this.all("figure[tabindex]");
        motion.dispatchEvent(new FocusEvent("focus"));
        seen.film = await this.widths(".film");
        seen.injected = this.all("[onerror], marquee").length;
    }

    async skim() {
        const {seen} = this;
        seen.count = this.text("#count");
        await this.widths("img");
        seen.loaded = this.all("img[src]").length;
        seen.in_sight = this.all("img").filter((one) => one.getBoundingClientRect().top < innerHeight).length;
        seen.cards = this.all(".model-card").length;
    }

    /** @param {"browse" | "study" | "skim"} visit */
    async run(visit) {
        addEventListener("error", (event) => this.seen.failure = event.message);
        await new Promise((start) => addEventListener("load", start));
        await this[visit]().catch((failure) => this.seen.failure = failure.stack);
        document.documentElement.textContent = `seen:${encodeURIComponent(JSON.stringify(this.seen))}:`;
    }
}
