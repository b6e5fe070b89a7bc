// The word $typed or, for an empty text, the first keyword of the latest run's largest topic.
coalesce(nullIf(trim($typed), ''), head(COLLECT { MATCH (one:Cluster {number: 1}) RETURN one.keywords[0] ORDER BY one.run DESC }))
