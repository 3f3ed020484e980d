"""Keeps a game's printed pages and web pages up to date with its files.

| Process | Job | Modules |
|---|---|---|
| Main | Watches files, starts jobs, keeps results | `live`, `watcher`, `jobs`, `state` |
| Reader | Loads and checks the game, and makes its web pages | `reading` |
| Front printer | Makes the PDF that the user is viewing | `printing` |
| Back printer | Makes the other PDFs | `printing` |

`results` defines what the workers send back.
"""
