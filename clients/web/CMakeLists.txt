agley_embed(page . *.html *.css *.js *.svg)
