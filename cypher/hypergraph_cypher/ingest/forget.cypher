// Reduce the pages with $keys to link targets, and delete those that nothing refers to.
UNWIND $keys AS key
MATCH (page:Page {key: key})
REMOVE page.text, page.description, page.keywords, page.language, page.noindex, page.canonical, page.canonicalKey,
       page.digest, page.textDigest, page.etag, page.modified
WITH page WHERE NOT EXISTS { (page)--() }
DELETE page
