// The topics of the run $run at every level, each with its members, start and nuggets as they were found.
// A subtopic's members are also its cluster's, which has the rest of what is known of them.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->()-[:HAS_SUBTOPIC*0..]->(topic)
RETURN topic.number AS number, topic.path AS path, topic.id AS id, topic.label AS label,
       topic.renamed IS NOT NULL AS renamed,
       [(topic)<-[fit:IN_CLUSTER]-(page) | [page.key,
         fit {.url, .title, .rank, .similarity, poor_fit: fit.poorFit, duplicate_of: fit.duplicateOf,
              .date, .path, authors: coalesce(fit.authors, []), is_review: coalesce(fit.isReview, false)}]] AS members,
       [(topic)<-[fit:IN_SUBTOPIC]-(page) | [page.key, fit.similarity, fit.poorFit]] AS fits,
       head([(topic)-[start:STARTS_AT]->(page) | start {.*, key: page.key}]) AS start,
       COLLECT {
         MATCH (topic)-[:HAS_NUGGET]->(nugget) RETURN [nugget.kind, nugget.text, nugget.url] ORDER BY nugget.rank
       } AS nuggets
ORDER BY number
