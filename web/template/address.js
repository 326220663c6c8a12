// The address bar and the Back button.
//
// To catch Back, a "guard" entry is put on top of the game's own. It is never taken off again:
// if Back lands on the game's entry when nothing wants it, the press is simply passed on.
class Address {
  #url = new URL(location.href);
  #guarded = history.state === "guard";
  #wantsBack = false;

  constructor({ onLink, onBack }) {
    this.onLink = onLink;
    this.onBack = onBack;
    this.#offerLink();
    addEventListener("popstate", () => this.#moved());
  }

  get page() {
    return location.href.split(/[?#]/)[0];
  }

  // pygbag reads the address as a command line, and would run a program that a link names.
  hide() {
    this.#write(this.page);
  }

  show() {
    this.#write(this.#url);
  }

  clear(unless) {
    if (unless && this.#url.hash.includes(unless)) return;
    this.#url.hash = "";
    this.show();
  }

  catchBack(wanted) {
    this.#wantsBack = wanted;
    if (wanted && !this.#guarded) {
      history.pushState("guard", "");
      this.#guarded = true;
    }
  }

  #moved() {
    const wentBack = this.#guarded && history.state === "game";
    this.#guarded = history.state === "guard";
    if (wentBack) {
      this.show();
      if (this.#wantsBack) this.onBack();
      else history.back();
    } else {
      const changed = location.hash !== this.#url.hash;
      this.#url = new URL(location.href);
      this.show();
      if (changed) this.#offerLink();
    }
    this.catchBack(this.#wantsBack);
  }

  #write(url) {
    history.replaceState(this.#guarded ? "guard" : "game", "", url);
  }

  #offerLink() {
    if (this.#url.hash) this.onLink(this.page + this.#url.hash);
  }
}
