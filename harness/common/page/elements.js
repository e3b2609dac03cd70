// Making elements, for all of pegbar's pages. A user's text only ever becomes text nodes, never markup.

/** Characters that are invisible, or that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** @param {string} text */
function printable(text) {
    return text.replace(UNPRINTABLE, (character) => {
        const code = character.charCodeAt(0).toString(16).toUpperCase();
        return character < "\x80" ? `\\x${code.padStart(2, "0")}` : `\\u${code.padStart(4, "0")}`;
    });
}

/** @typedef {Node | string | false | undefined} Content */

/**
 * @param {Element} parent
 * @param {...Content} contents
 */
function fill(parent, ...contents) {
    parent.replaceChildren(
        ...contents.flatMap((one) => (!one ? [] : typeof one === "string" ? printable(one) : one)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...Content} contents
 */
function make(tag, classes, ...contents) {
    const made = document.createElement(tag);
    if (classes)
        made.className = classes;
    fill(made, ...contents);
    return made;
}

/**
 * @param {string} classes
 * @param {() => void} action
 * @param {...Content} contents
 */
function makeButton(classes, action, ...contents) {
    const made = make("button", classes, ...contents);
    made.onclick = action;
    return made;
}

/** @param {[string, Content][]} facts Those without a value are left out. */
function makeFacts(facts) {
    return make("dl", "facts", ...facts.flatMap(
        ([term, value]) => (value ? [make("dt", "", term), make("dd", "", value)] : [])));
}

/** @param {string} path From the output folder. */
function pictureUrl(path) {
    return path.split("/").map(encodeURIComponent).join("/");
}

/**
 * @param {string} path From the output folder.
 * @param {string} label
 */
function makePicture(path, label) {
    const image = make("img", "");
    image.src = pictureUrl(path);
    image.alt = label;
    return image;
}

/** @param {string} id */
function part(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} count */
function figure(count) {
    return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The words of a search, each of which a text must hold.
 * @param {string} query
 */
function searchWords(query) {
    return query.normalize().toLowerCase().split(/\s+/).filter(Boolean);
}

/**
 * @param {string} text
 * @param {string[]} words
 */
function wordsMissingFrom(text, words) {
    const folded = text.normalize().toLowerCase();
    return words.filter((word) => !folded.includes(word));
}

/** @param {boolean} isDark */
function setTheme(isDark) {
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

function toggleTheme() {
    setTheme(document.documentElement.dataset.theme !== "dark");
}

function followSystemTheme() {
    const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
    systemIsDark.onchange = () => setTheme(systemIsDark.matches);
    setTheme(systemIsDark.matches);
}

/**
 * A list that makes its elements a page at a time, so that its length costs nothing.
 * @template Item
 */
class PagedList {
    /**
     * @param {HTMLElement} parent
     * @param {Item[]} items
     * @param {(item: Item, index: number) => HTMLElement[]} render Ends with the item's own element.
     * @param {number} [pageSize]
     */
    constructor(parent, items, render, pageSize = 50) {
        this.pageSize = pageSize;
        this.parent = parent;
        this.items = items;
        this.render = render;
        /** @type {HTMLElement[]} */
        this.made = [];
        this.more = makeButton("more", () => this.grow());
        this.grow();
    }

    grow() {
        for (const item of this.items.slice(this.made.length, this.made.length + this.pageSize)) {
            const elements = this.render(item, this.made.length);
            this.parent.append(...elements);
            this.made.push(elements[elements.length - 1]);
        }
        const left = this.items.length - this.made.length;
        fill(this.more, `Show more (${figure(left)} left)`);
        if (left > 0)
            this.parent.append(this.more);
        else
            this.more.remove();
    }

    /** @param {number} index */
    mark(index) {
        while (this.made.length <= index && this.made.length < this.items.length)
            this.grow();
        this.made.forEach((made, i) => made.setAttribute("aria-current", String(i === index)));
        return this.made[index];
    }
}
