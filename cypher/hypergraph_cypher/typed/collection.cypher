// The name of the collection that someone means by $typed, in any letter case.
coalesce(head(COLLECT {
  MATCH (one:Collection) WHERE toLower(one.key) = toLower($typed)
  RETURN one.key ORDER BY one.key = $typed DESC
}), $typed)
