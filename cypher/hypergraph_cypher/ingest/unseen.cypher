// The pages that the collection $name took from $folder before, and that the import $visit did not find there.
MATCH (:Collection {key: $name})<-[member:IN_COLLECTION {folder: $folder}]-(page:Page)
WHERE member.visit <> $visit
RETURN page.key AS key, page.url AS url
