// The pages of the collection $name that none of $visits put there.
MATCH (:Collection {key: $name})<-[member:IN_COLLECTION]-(page:Page)
WHERE NOT member.visit IN $visits
RETURN page.key AS key
