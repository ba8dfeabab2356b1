openapi: 3.0.3
info: { title: Garden club, version: 1.2.0, description: Beds and tools of the allotment. }
security: [{ member: [] }, { key: [] }]
paths:
  /beds:
    get: { tags: [beds], summary: List the beds, responses: &done { "200": { description: Done } } }
    post: { tags: [beds], summary: Dig a new bed, responses: *done }
  /watering:
    put: { tags: [beds], summary: Change the schedule, responses: *done }
  /loans:
    delete: { tags: [tools], summary: Return everything, responses: *done }
components:
  securitySchemes:
    member: { type: http, scheme: basic }
    key: { type: apiKey, in: header, name: Shed-Key }
