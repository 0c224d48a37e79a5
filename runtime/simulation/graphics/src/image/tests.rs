use fastrand::Rng;
use glam::uvec2;

use super::*;

/// 32×16 pixels in the four colours of [`QUARTERS`], or their greys.
const JPEGS: [(&str, &[u8]); 4] = [
    ("baseline", include_bytes!("fixtures/baseline.jpg")),
    ("progressive", include_bytes!("fixtures/progressive.jpg")),
    ("cmyk", include_bytes!("fixtures/cmyk.jpg")),
    ("grey", include_bytes!("fixtures/grey.jpg")),
];

/// The top left and right, then the bottom left and right.
const QUARTERS: [[u8; 3]; 4] = [[220, 30, 30], [30, 200, 30], [30, 30, 220], [240, 240, 240]];

type Chunk = (&'static [u8; 4], Vec<u8>);

fn png_file(chunks: &[Chunk]) -> Vec<u8> {
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in chunks.iter().chain(&[(b"IEND", Vec::new())]) {
        let body = [&name[..], data].concat();
        file.extend([&(data.len() as u32).to_be_bytes(), &body[..], &crc32fast::hash(&body).to_be_bytes()].concat());
    }
    file
}

fn png_header(size: UVec2, colour: u8, depth: u8, is_interlaced: bool) -> Chunk {
    let rest = [depth, colour, 0, 0, is_interlaced.into()];
    (b"IHDR", [&size.x.to_be_bytes()[..], &size.y.to_be_bytes(), &rest].concat())
}

/// A zlib stream of one stored block.
fn stored(data: &[u8]) -> Vec<u8> {
    let (low, high) = data.iter().fold((1, 0), |(low, high): (u32, u32), &byte| {
        let low = (low + u32::from(byte)) % 65_521;
        (low, (high + low) % 65_521)
    });
    let length = data.len() as u16;
    [&[0x78, 1, 1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), data, &(high << 16 | low).to_be_bytes()]
        .concat()
}

fn pack(samples: impl Iterator<Item = u16>, depth: u8) -> Vec<u8> {
    let bits: Vec<_> = samples.flat_map(|sample| (0..depth).rev().map(move |bit| (sample >> bit & 1) as u8)).collect();
    bits.chunks(8).map(|byte| byte.iter().zip((0..8).rev()).map(|(bit, place)| bit << place).sum()).collect()
}

/// A random PNG, written without the library that reads it, and the pixels that it stands for.
fn random_png(random: &mut Rng, colour: u8, depth: u8, is_interlaced: bool, has_trns: bool) -> (Vec<Chunk>, Image) {
    let (size, top) = (uvec2(random.u32(1..12), random.u32(1..12)), u16::MAX >> (16 - depth));
    let channels = [1, 0, 3, 1, 2, 0, 4][usize::from(colour)];
    let pixels: Vec<Vec<u16>> =
        (0..size.element_product()).map(|_| (0..channels).map(|_| random.u16(..=top)).collect()).collect();
    let palette: Vec<_> = (0..=top.min(255)).map(|_| random.u32(..).to_le_bytes()).collect();
    let at = |x: u32, y: u32| &pixels[(y * size.x + x) as usize];

    let mut chunks = vec![png_header(size, colour, depth, is_interlaced)];
    if colour == 3 {
        chunks.push((b"PLTE", palette.iter().flat_map(|entry| &entry[..3]).copied().collect()));
        chunks.extend(has_trns.then(|| (b"tRNS", palette.iter().map(|entry| entry[3]).collect())));
    } else if has_trns {
        chunks.push((b"tRNS", pack(pixels[0].iter().copied(), 16)));
    }
    let adam7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)];
    let mut rows = Vec::new();
    for &(left, first, across, down) in if is_interlaced { &adam7[..] } else { &[(0, 0, 1, 1)] } {
        for y in (first..size.y).step_by(down).filter(|_| left < size.x) {
            rows.push(0);
            rows.extend(pack((left..size.x).step_by(across).flat_map(|x| at(x, y)).copied(), depth));
        }
    }
    chunks.push((b"IDAT", stored(&rows)));

    let expected = Image::from_fn(size, |x, y| {
        let scaled: Vec<_> =
            at(x, y).iter().map(|&it| (f64::from(it) * 255.0 / f64::from(top)).round() as u8).collect();
        let alpha = if has_trns && *at(x, y) == pixels[0] { 0 } else { 255 };
        match (colour, &scaled[..]) {
            (3, _) => {
                let [r, g, b, a] = palette[usize::from(at(x, y)[0])];
                [r, g, b, if has_trns { a } else { 255 }]
            }
            (_, &[grey]) => [grey, grey, grey, alpha],
            (_, &[grey, a]) => [grey, grey, grey, a],
            (_, &[r, g, b]) => [r, g, b, alpha],
            (_, rgba) => rgba.try_into().unwrap(),
        }
    });
    (chunks, expected.unwrap())
}

/// Four of each colour type and depth that PNG has: interlaced or not, and with `tRNS` or not where that may be.
fn every_png(random: &mut Rng) -> Vec<(Vec<Chunk>, Image)> {
    let depths: [(u8, &[u8]); 5] =
        [(0, &[1, 2, 4, 8, 16]), (2, &[8, 16]), (3, &[1, 2, 4, 8]), (4, &[8, 16]), (6, &[8, 16])];
    let mut all = Vec::new();
    for (colour, depth) in depths.into_iter().flat_map(|(colour, all)| all.iter().map(move |&depth| (colour, depth))) {
        all.extend((0..4).map(|case| random_png(random, colour, depth, case % 2 == 1, case >= 2 && colour < 4)));
    }
    all
}

fn assert_quarters(image: &Image, expected: [[u8; 3]; 4], what: &str) {
    for (place, expected) in [uvec2(1, 1), uvec2(3, 1), uvec2(1, 3), uvec2(3, 3)].into_iter().zip(expected) {
        let UVec2 { x, y } = image.size() * place / 4;
        let found = image.pixel(x, y);
        let is_close = found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 3);
        assert!(is_close && found[3] == 255, "{what}: {found:?} is not {expected:?}");
    }
}

fn with_segment(jpeg: &[u8], marker: u8, data: &[u8]) -> Vec<u8> {
    [&jpeg[..2], &[0xFF, marker], &(data.len() as u16 + 2).to_be_bytes(), data, &jpeg[2..]].concat()
}

#[test]
fn a_png_round_trips() {
    let mut random = Rng::with_seed(1);
    let noise = Image::from_fn(uvec2(13, 7), |_, _| random.u32(..).to_le_bytes()).unwrap();
    assert_eq!(Image::decode(&noise.to_png()).unwrap(), noise);
}

#[test]
fn every_kind_of_png_decodes_exactly() {
    for (chunks, expected) in (0..5).flat_map(|seed| every_png(&mut Rng::with_seed(seed))) {
        let image = Image::decode(&png_file(&chunks)).unwrap();
        assert_eq!((image.size(), image.pixels()), (expected.size(), expected.pixels()), "{:?}", chunks[0]);
    }
}

#[test]
fn every_kind_of_jpeg_decodes_whatever_the_file_is_called() {
    for (name, bytes) in JPEGS {
        let image = ImageLoader.load("a.png", &[bytes, b"trailing data"].concat()).unwrap();
        let greys = [87, 130, 52, 240].map(|grey| [grey; 3]);
        assert_quarters(&image, if name == "grey" { greys } else { QUARTERS }, name);
        assert_eq!((image.size(), ImageLoader::size(&image)), (uvec2(32, 16), 32 * 16 * 4));
    }
}

#[test]
fn a_jpeg_is_turned_as_its_exif_data_says() {
    let orders = [
        [0, 1, 2, 3],
        [1, 0, 3, 2],
        [3, 2, 1, 0],
        [2, 3, 0, 1],
        [0, 2, 1, 3],
        [2, 0, 3, 1],
        [3, 1, 2, 0],
        [1, 3, 0, 2],
    ];
    for (orientation, order) in (1..).zip(orders) {
        let exif = [&b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[orientation], &[0; 6]].concat();
        let image = Image::decode(&with_segment(JPEGS[0].1, 0xE1, &exif)).unwrap();
        assert_eq!(image.size(), if orientation < 5 { uvec2(32, 16) } else { uvec2(16, 32) });
        assert_quarters(&image, order.map(|index| QUARTERS[index]), &orientation.to_string());
    }
}

#[test]
fn the_mean_is_of_colours_times_alpha() {
    let image = Image::new(uvec2(2, 1), vec![255, 100, 0, 255, 255, 255, 10, 51]).unwrap();
    assert_eq!(image.mean(), [153.0, 75.5, 1.0, 153.0]);
}

#[test]
fn sizes_are_refused_by_the_header_alone() {
    for size in [uvec2(0, 1), uvec2(16_385, 1), uvec2(8192, 8193), UVec2::MAX] {
        let file = png_file(&[png_header(size, 6, 16, false)]);
        assert!(
            matches!(Image::decode(&file), Err(ImageError::Size { width, height }) if uvec2(width, height) == size)
        );
        assert!(matches!(Image::from_fn(size, |_, _| [0; 4]), Err(ImageError::Size { .. })));
    }
    let mut jpeg = JPEGS[0].1.to_vec();
    let frame = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg[frame + 5..][..4].fill(0xFF);
    assert!(matches!(Image::decode(&jpeg), Err(ImageError::Size { width: 65_535, height: 65_535 })));
    assert!(matches!(Image::new(UVec2::ONE, vec![0; 3]), Err(ImageError::Length { expected: 4, found: 3 })));
}

#[test]
fn a_file_that_is_cut_short_never_gives_part_of_an_image() {
    for (_, whole) in JPEGS {
        let file = with_segment(whole, 0xFE, b"a thumbnail ends in \xFF\xD9");
        assert!(Image::decode(&file).is_ok());
        assert!((0..file.len()).all(|length| Image::decode(&file[..length]).is_err()));
    }
    for (chunks, expected) in every_png(&mut Rng::with_seed(2)).into_iter().step_by(7) {
        let file = png_file(&chunks);
        assert!((0..file.len()).all(|length| Image::decode(&file[..length]).ok().is_none_or(|it| it == expected)));
    }
}

#[test]
fn mutated_files_decode_or_are_refused() {
    let mut random = Rng::with_seed(3);
    let mutate = |bytes: &mut [u8], random: &mut Rng| {
        for _ in 0..random.usize(1..3) {
            bytes[random.usize(..bytes.len())] = if random.bool() { random.u8(..) } else { random.u8(..5) };
        }
    };
    let pngs = every_png(&mut random);
    let mut decoded = [0; 2];
    for _ in 0..2000 {
        // Changed before the checksums are made, so that the decoder gets to see it.
        let mut chunks = random.choice(&pngs).unwrap().0.clone();
        mutate(&mut random.choice(&mut chunks).unwrap().1, &mut random);
        let mut jpeg = random.choice(JPEGS).unwrap().1.to_vec();
        mutate(&mut jpeg, &mut random);
        for (count, file) in decoded.iter_mut().zip([png_file(&chunks), jpeg]) {
            *count += usize::from(Image::decode(&file).is_ok());
        }
    }
    assert!(decoded.iter().all(|count| (200..1900).contains(count)), "{decoded:?}");
}

#[test]
fn errors_name_the_file_and_what_it_is() {
    for (bytes, cause) in [
        (&b"GIF89a"[..], "this is a GIF file; the engine reads PNG and JPEG"),
        (b"", "this file is empty"),
        (b"version https://git-lfs", "this is a Git LFS pointer"),
        (b"<html>", "this is not an image file"),
        (&JPEGS[0].1[..200], "this JPEG file cannot be decoded: it is cut short"),
        (&png_file(&[png_header(UVec2::ONE, 2, 3, false)]), "this PNG file cannot be decoded: Invalid"),
    ] {
        let problem = ImageLoader.load("art/hero.png", bytes).unwrap_err().to_string();
        assert!(problem.starts_with(&format!("art/hero.png: {cause}")), "{problem}");
    }
    let error = Image::new(UVec2::ONE, vec![0; 4]).unwrap().save_png("no/such/folder.png").unwrap_err();
    assert!(error.to_string().starts_with("could not write no/such/folder.png: "));
}
