// Lines, marks, bodies and spheres are all one shape: the pixels within a radius of a segment on screen.
// Each costs two triangles, and has smooth edges without multisampling.

export const CapsuleStyle = { Plain: 0, Dashed: 1, Body: 2, Ghost: 3, Hollow: 4, Bubble: 5 } as const;

export const CAPSULE_VERTEX = /* glsl */ `
  uniform vec2 viewport;
  uniform float near;
  attribute vec3 start;
  attribute vec3 end;
  attribute vec4 tint;
  attribute vec2 shape;
  varying vec2 pixel;
  flat varying vec4 colour;
  flat varying vec3 size;

  void main() {
    vec4 a = modelViewMatrix * vec4(start, 1.0);
    vec4 b = modelViewMatrix * vec4(end, 1.0);
    if (a.z > -near && b.z > -near) {
      gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
      return;
    }
    if (a.z > -near) a = mix(a, b, (-near - a.z) / (b.z - a.z));
    if (b.z > -near) b = mix(b, a, (-near - b.z) / (a.z - b.z));
    a = projectionMatrix * a;
    b = projectionMatrix * b;
    vec2 from = a.xy / a.w * viewport * 0.5;
    vec2 to = b.xy / b.w * viewport * 0.5;
    float span = distance(from, to);
    vec2 along = span > 0.01 ? (to - from) / span : vec2(0.0, 1.0);
    float reach = shape.x + 1.0;
    bool first = position.x < 0.0;
    pixel = vec2(first ? -reach : span + reach, position.y * reach);
    colour = tint;
    size = vec3(span, shape);
    vec2 corner = (first ? from : to) + (along * position.x + vec2(-along.y, along.x) * position.y) * reach;
    float depth = first ? a.z / a.w : b.z / b.w;
    gl_Position = vec4(corner / viewport * 2.0, clamp(depth, -1.0, 0.99999), 1.0);
  }
`;

export const CAPSULE_FRAGMENT = /* glsl */ `
  uniform float pixelRatio;
  uniform vec3 ground;
  varying vec2 pixel;
  flat varying vec4 colour;
  flat varying vec3 size;

  float within(float edge, float apart) {
    return clamp((edge - apart) * pixelRatio + 0.5, 0.0, 1.0);
  }

  void main() {
    float radius = size.y;
    int style = int(size.z + 0.5);
    float onAxis = clamp(pixel.x, 0.0, size.x);
    vec2 outward = pixel - vec2(onAxis, 0.0);
    float apart = length(outward);
    float rim = 1.0 - within(radius - 1.4, apart);
    vec3 rgb = colour.rgb;
    float alpha = colour.a * within(radius, apart);

    // The round ends of see-through lines would overlap, and show a path as beads.
    if (style <= ${CapsuleStyle.Dashed} && colour.a < 1.0 && size.x > 0.01 && outward.x != 0.0) discard;
    if (style == ${CapsuleStyle.Dashed}) alpha *= step(mod(onAxis, 9.0), 5.0);
    if (style == ${CapsuleStyle.Hollow}) alpha *= rim;
    if (style == ${CapsuleStyle.Bubble}) alpha *= mix(0.1 + 0.2 * pow(apart / radius, 4.0), 1.0, rim);
    if (style == ${CapsuleStyle.Ghost}) {
      float around = onAxis + radius * atan(outward.x, abs(outward.y) + 1e-4);
      alpha *= mix(0.1, step(mod(around, 5.0), 3.2), rim);
    }
    if (style == ${CapsuleStyle.Body}) {
      vec2 slope = outward / radius;
      float light = 0.62 + 0.38 * sqrt(max(1.0 - dot(slope, slope), 0.0)) + 0.1 * slope.x + 0.08 * slope.y;
      rgb = mix(rgb * light, ground, 0.8 * (1.0 - within(radius - 0.9, apart)));
    }
    if (alpha < 0.01) discard;
    gl_FragColor = vec4(rgb, alpha);
  }
`;

export const TRIANGLE_VERTEX = /* glsl */ `
  attribute vec4 tint;
  varying vec4 colour;

  void main() {
    colour = tint;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }
`;

export const TRIANGLE_FRAGMENT = /* glsl */ `
  varying vec4 colour;

  void main() {
    gl_FragColor = colour;
  }
`;
