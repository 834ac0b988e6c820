/**
 * Seeded random scenarios. Start at {@link headroom.conformance.cases.Families}: a family applies
 * features to a {@link headroom.conformance.cases.Draft}, which is then written as the files that a
 * user would have. To cover another setting, add it to a feature, or add a feature and a family.
 */
@NullMarked
package headroom.conformance.cases;

import org.jspecify.annotations.NullMarked;
