/**
 * Why a framework waits. Start at {@link MesosJudge}, which finds the {@link Obstacle}; {@link
 * QuotaEvidence} and {@link OfferEvidence} put it into numbers, sources and remedies.
 */
@NullMarked
package headroom.models.mesos.waits;

import org.jspecify.annotations.NullMarked;
