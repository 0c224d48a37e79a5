//! Box2D v3 through its C API, with four substeps and its AVX2 solver.

use crate::scene::{DT, Hit, PIXELS_PER_METRE, RADIUS, Scene, Side};
use anyhow::{Result, ensure};
use boxdd_sys::ffi::*;
use glam::Vec2;

/// The ids stay valid until this is dropped, and only one thread calls Box2D.
pub struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

fn theirs(vector: Vec2) -> b2Vec2 {
    b2Vec2 { x: vector.x, y: vector.y }
}

fn ours(vector: b2Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// Comes before any other call of Box2D.
pub fn prepare() -> Result<()> {
    #[cfg(target_arch = "x86_64")]
    ensure!(is_x86_feature_detected!("avx2"), "Box2D is built for AVX2, which this processor lacks");
    // `boxdd-sys` leaves them in even in a release build.
    if !option_env!("CFLAGS").is_some_and(|flags| flags.contains("-DNDEBUG")) {
        eprintln!("Box2D's assertions are on, which flatters us. Build with CFLAGS='-O3 -DNDEBUG'.");
    }
    // SAFETY: it sets a global, which no other thread reads.
    unsafe { b2SetLengthUnitsPerMeter(PIXELS_PER_METRE) };
    Ok(())
}

impl Box2d {
    pub fn new(scene: &Scene) -> Self {
        // SAFETY: each definition starts as Box2D's default and outlives its call, and each id has just been made.
        unsafe {
            let world = b2CreateWorld(&b2WorldDef {
                gravity: theirs(scene.gravity),
                enableSleep: false,
                // Nothing here is fast enough to need it.
                enableContinuous: false,
                // Or the gas would lose the energy of each glancing blow.
                restitutionThreshold: 0.0,
                ..b2DefaultWorldDef()
            });
            let mut shape = b2DefaultShapeDef();
            (shape.material.friction, shape.material.restitution) = (scene.friction, scene.restitution);
            for at in scene.walls() {
                let wall = b2CreateBody(world, &b2BodyDef { position: theirs(at), ..b2DefaultBodyDef() });
                b2CreatePolygonShape(wall, &shape, &b2MakeBox(scene.size.x / 2.0, scene.size.y / 2.0));
            }
            let bodies = Vec::from_iter(scene.bodies.iter().map(|body| {
                let definition = b2BodyDef {
                    type_: b2BodyType_b2_dynamicBody,
                    position: theirs(body.at),
                    linearVelocity: theirs(body.velocity),
                    motionLocks: b2MotionLocks { linearX: false, linearY: false, angularZ: true },
                    ..b2DefaultBodyDef()
                };
                let id = b2CreateBody(world, &definition);
                shape.density = (RADIUS * RADIUS * if body.is_box { 4.0 } else { std::f32::consts::PI }).recip();
                if body.is_box {
                    b2CreatePolygonShape(id, &shape, &b2MakeBox(RADIUS, RADIUS));
                } else {
                    b2CreateCircleShape(id, &shape, &b2Circle { center: theirs(Vec2::ZERO), radius: RADIUS });
                }
                id
            }));
            Self { world, bodies }
        }
    }
}

impl Side for Box2d {
    fn step(&mut self) {
        // SAFETY: the world is alive.
        unsafe { b2World_Step(self.world, DT, 4) }
    }

    fn states(&self) -> Vec<(Vec2, Vec2)> {
        // SAFETY: the bodies live as long as the world.
        let state = |&id| unsafe { (ours(b2Body_GetPosition(id)), ours(b2Body_GetLinearVelocity(id))) };
        self.bodies.iter().map(state).collect()
    }

    fn scale_velocities(&mut self, factor: f32) {
        for &id in &self.bodies {
            // SAFETY: the bodies live as long as the world.
            unsafe { b2Body_SetLinearVelocity(id, theirs(ours(b2Body_GetLinearVelocity(id)) * factor)) }
        }
    }

    fn cast(&self, rays: &[(Vec2, Vec2)], length: f32, hits: &mut Vec<Option<Hit>>) {
        // SAFETY: it only returns a value.
        let filter = unsafe { b2DefaultQueryFilter() };
        hits.extend(rays.iter().map(|&(origin, direction)| {
            // SAFETY: the world is alive, and is not being stepped.
            let hit = unsafe { b2World_CastRayClosest(self.world, theirs(origin), theirs(direction * length), filter) };
            hit.hit.then(|| Hit { distance: hit.fraction * length, normal: ours(hit.normal) })
        }));
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is alive, and its id is not used again.
        unsafe { b2DestroyWorld(self.world) }
    }
}
