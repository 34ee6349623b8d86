// Node's own import(). In the files that Pi loads, its loader takes over and ignores a URL's query.
/** @param {string} url */
module.exports = (url) => import(url);
