// A picture that loads when it comes into sight, and plays while it is pointed at or has the focus.

/** The browser's own lazy loading reaches several screens ahead. */
const tileWatcher = new IntersectionObserver((entries) => {
    for (const {target, isIntersecting} of entries) {
        if (!isIntersecting || !(target instanceof HTMLImageElement))
            continue;
        target.src = target.dataset.src ?? "";
        tileWatcher.unobserve(target);
    }
}, {rootMargin: "150px"});

class Tile {
    /**
     * @param {string} label
     * @param {string} still A URL.
     * @param {string | undefined} film The same.
     */
    constructor(label, still, film) {
        const picture = make("img", "still");
        picture.alt = printable(label);
        picture.dataset.src = still;
        tileWatcher.observe(picture);
        this.element = make("div", film ? "tile moves" : "tile", picture);
        this.film = film;
        /** @type {HTMLImageElement | undefined} */
        this.screen = undefined;
    }

    /** The still stays until the film has loaded. */
    play() {
        if (!this.film || this.screen)
            return;
        const screen = this.screen = make("img", "film");
        screen.alt = "";
        screen.onload = () => this.element.classList.toggle("playing", this.screen !== undefined);
        screen.src = this.film;
        this.element.append(screen);
    }

    stop() {
        this.screen?.remove();
        this.screen = undefined;
        this.element.classList.remove("playing");
    }

    /** @param {HTMLElement} owner */
    playsWith(owner) {
        owner.onmouseenter = owner.onfocus = () => this.play();
        owner.onmouseleave = () => document.activeElement === owner || this.stop();
        owner.onblur = () => owner.matches(":hover") || this.stop();
    }
}
