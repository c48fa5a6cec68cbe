export { type ShownView, showView } from "../runtime/app/show-view.js";
