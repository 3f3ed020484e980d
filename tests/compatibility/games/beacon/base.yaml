# Frozen: see ../../README.md.
title: Coast
notes:
  watch: {title: Watch, text: Keep two lookouts., publish: true}
  answers: {title: Answers, text: The key is under the lamp., private: true}
