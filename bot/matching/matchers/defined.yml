# Matchers that are written in conditions. The built-in responses now spell most of these out, and the names stay.
{}
