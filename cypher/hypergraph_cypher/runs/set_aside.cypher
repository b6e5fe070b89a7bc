// The pages that the run $run set aside, and why.
MATCH (:Run {key: $run})<-[aside:SET_ASIDE]-(page)
RETURN page.key AS key, aside.url AS url, coalesce(page.title, '') AS title, aside.reason AS reason
ORDER BY url
