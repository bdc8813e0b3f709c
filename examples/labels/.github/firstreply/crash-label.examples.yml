match:
  - title: Plan stops
    body: |
      ```
      panic: runtime error: index out of range [0] with length 0
      ```
    adds: [crash]
  - title: Apply stops
    body: |
      ```
      fatal error: concurrent map writes

      goroutine 212 [running]:
      ```
    adds: [crash]
silent:
  - title: Tags are ignored
    body: |
      ### Debug Output/Panic Output

      No panic: the apply succeeds, and the tags are missing.
