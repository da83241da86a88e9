/** Small operations on JSON text, trees and pointers, with numbers kept exact. */
@NullMarked
package dev.sluice.rest.json;

import org.jspecify.annotations.NullMarked;
