"""Score sheets in, and tables out. A sheet passes through these, in order:

reading        a file's sheets, from `delimited` or `workbook`, and the note on them
tables         the tables on a sheet, each with its header
guesses/       layouts that a table could have
tally          a layout's cells, gathered into rounds
search         the layouts, ranked by the game's arithmetic
confirm        the first of the best that has no doubts
nights         its rounds, recorded
"""
