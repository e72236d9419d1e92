"""The Gallery: the cast, the role cards, the character editor, and painting with Zhipu."""
