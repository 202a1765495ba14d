"""Score sheets in, and tables out. A sheet passes through these, in order:

reading        a file's sheets, from `delimited` or `workbook`, and the note on them
tables         the tables on a sheet, each with its header
guesses/       layouts that a table could have
tally          a layout's cells, gathered into rounds
candidate      a layout without its clutter, weighed by the game's arithmetic
search         the candidates, ranked
confirm        the first of the best that has no doubts
recorder       its rounds, recorded
"""
