// The templates decide what kind of element a selector finds, and the browser tests hold the scripts to them.

interface ParentNode {
  querySelector(selectors: string): any;
  querySelectorAll(selectors: string): NodeListOf<any>;
}

interface Document {
  getElementById(id: string): any;
}

interface EventTarget {
  closest(selectors: string): any;
}

interface Element {
  readonly dataset: DOMStringMap;
  closest(selectors: string): any;
}
