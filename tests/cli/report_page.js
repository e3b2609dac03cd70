// Uses index.html as a person would, through its elements alone, and notes what it shows.
// report_page.c appends this to a copy of the page, and judges the notes.

class PageDriver {
    constructor() {
        /** @type {Record<string, unknown>} */
        this.seen = {};
    }

    /** @param {string} selector */
    all(selector) {
        return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
    }

    /** @param {string} selector */
    text(selector) {
        return this.all(selector).filter((one) => !one.hidden).map((one) => one.textContent).join("|");
    }

    /** @param {string} label */
    press(label) {
        this.all("button").filter((one) => one.textContent?.endsWith(label))[0].click();
    }

    /** @param {string} keys */
    hit(keys) {
        for (const key of keys)
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    }

    /**
     * @param {string} selector
     * @param {string} value
     */
    enter(selector, value) {
        const input = /** @type {HTMLInputElement} */ (this.all(selector)[0]);
        input.value = value;
        input.dispatchEvent(new Event("input"));
    }

    /** The width of each picture there, or 0 if it cannot be loaded. */
    async pictureWidths(place = ".viewer") {
        const images = /** @type {HTMLImageElement[]} */ (this.all(`${place} img`));
        images.forEach((image) => image.loading = "eager");
        await Promise.all(images.map((image) => image.complete ||
            new Promise((settle) => image.onload = image.onerror = settle)));
        return images.map((image) => (image.parentElement?.matches(".outline") && image.naturalWidth
                                          ? "outline" : image.naturalWidth)).join(" ");
    }

    async lookAtPictures() {
        const {seen} = this;
        this.enter("#search", "m0 extremes");
        seen.found = this.text(".cases code");
        seen.side_by_side = await this.pictureWidths();
        this.press("Slider");
        this.enter("input[type=range]", "25");
        seen.clip = getComputedStyle(this.all(".wipes")[0]).clipPath;
        const width = () => this.all("img")[0].getBoundingClientRect().width;
        const fitted = width();
        this.hit("++");
        seen.zoom = Math.round(width() / fitted);
        seen.rendering = getComputedStyle(this.all("img")[0]).imageRendering;
        this.hit("0z");
        seen.zooms_to_change = width() > fitted;
        this.hit("3b");
        seen.blinking = document.getAnimations().length > 0;
        seen.backdrop = getComputedStyle(this.all(".pane")[0]).backgroundColor;
        this.hit("1");
        this.enter("#search", "m0 keys");
        seen.legend = this.text(".viewer .legend span");
        seen.vertex_only = await this.pictureWidths();
        this.enter("#search", "fresh rest");
        seen.without_golden = await this.pictureWidths();
        this.enter("#search", "no such thing");
        seen.nothing_found = this.text("#groups") + this.text("#detail");
        this.enter("#search", "");
    }

    async review() {
        const {seen} = this;
        seen.cards = this.text(".model-card .folder");
        this.press("Causes");
        seen.sections = this.text("#groups h3");
        seen.notices = this.text("#notices li");
        await this.lookAtPictures();
        this.press("new");
        seen.filtered = this.text("#groups h3");
        this.press("new");
        this.hit("jjk");
        seen.second_cause = this.text("#detail h2");
        seen.second_in_list = this.all("#groups .title")[1].textContent;
        const paper = () => getComputedStyle(document.body).backgroundColor;
        const before = paper();
        this.hit("t");
        seen.theme_changes = paper() !== before;

        this.enter("#search", "onerror");
        seen.hostile_cause = this.text("#detail h2");
        seen.hostile_case = this.text(".facts code");
        this.enter("#search", "onerror extremes");
        seen.hostile_pictures = await this.pictureWidths();
        this.all(".cases input")[0].click();
        this.enter("#search", "fresh");
        this.hit("X");
        seen.command = this.text("#command");
        seen.quiet_warning = this.text("#accept-warning");
        this.press("Clear");
        this.enter("#search", "tw*n keys");
        this.hit("x");
        seen.wide_command = this.text("#command");
        seen.wide_warning = this.text("#accept-warning");
        this.enter("#search", "");
        this.hit("a");
        seen.whole_command = this.text("#command");
        this.press("Clear");
        this.press("Coverage");
        this.hit("a");
        seen.unseen_command = this.text("#command");
        seen.coverage = this.text("#coverage summary");
        seen.injected = this.all("[onerror], marquee").length;
    }

    async skim() {
        const {seen} = this;
        seen.verdict = this.text("h1");
        seen.elements = this.all("*").length;
        seen.cards = this.all(".model-card").length;
        this.press("Causes");
        this.press("left)");
        seen.listed = this.all(".cases .item").length;
        this.enter("#search", "model4999");
        seen.last = this.all(".viewer img").length;
        this.hit("x");
        seen.command = this.text("#command");
    }

    async watch() {
        const {seen} = this;
        const wait = (/** @type {number} */ time) => new Promise((settle) => setTimeout(settle, time));
        seen.card = await this.pictureWidths(".model-card");
        this.all(".model-card button")[0].click();
        seen.stills = await this.pictureWidths();
        seen.caption = this.text(".caption");
        this.press("Slider");
        seen.fits = this.all(".viewer")[0].getBoundingClientRect().bottom <=
                    this.all("#accept")[0].getBoundingClientRect().top;
        seen.plots = this.text(".plot figcaption");
        const [before, after] = this.all(".plot polyline").map((one) => one.getAttribute("points"));
        seen.curves_differ = before !== after;
        seen.sheets = await this.pictureWidths(".player");
        const clock = () => this.text(".transport output");
        const cursor = () => Number(this.all(".plot line")[0].getAttribute("x1"));
        const started = clock();
        await wait(350);
        seen.plays = clock() !== started;
        this.enter(".scrubber", "0");
        const first = cursor();
        this.enter(".scrubber", "7");
        const scrubbed = clock();
        await wait(350);
        seen.stays_when_scrubbed = clock() === scrubbed;
        seen.scrubbed = this.all(".player img").map(({style}) => `${style.left} ${style.top}`).join("|");
        seen.cursor_follows = cursor() > first;
    }

    async tick() {
        this.hit("a");
        this.seen.command = this.text("#command");
        this.seen.place = this.text("#accept-place");
    }

    async browse() {
        const {seen} = this;
        seen.is_gallery = this.all("#models.gallery").length === 1;
        seen.cards = this.all(".model-card").length;
        const widths = await this.pictureWidths(".model-card");
        seen.pictures = widths.split(" ").filter((width) => Number(width) > 0).length;
    }

    /** @param {"review" | "skim" | "watch" | "tick" | "browse"} visit */
    async run(visit) {
        addEventListener("error", (event) => this.seen.failure = event.message);
        await this[visit]().catch((failure) => this.seen.failure = failure.stack);
        document.documentElement.textContent = `seen:${encodeURIComponent(JSON.stringify(this.seen))}:`;
    }
}
